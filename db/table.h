/* A table names each of its columns beside the member of a struct that holds it. Its SELECT list,
 * its reads, its INSERT and UPDATE, its range checks, its terms in the vocabulary and `morpion
 * copy` all come from that one list. rows.h reads and writes by it.
 *
 *     static const Column PET_COLUMNS[] = {
 *         {"pk", MEMBER(Pet, key), KEY},
 *         {"name", MEMBER(Pet, name)},
 *         {"kind", MEMBER(Pet, kind), FIXED, TERM("kinds of pet", 0, PET_KIND_COUNT - 1)},
 *         {"legs", MEMBER(Pet, legs), WITHIN(0, MAX_LEGS)},
 *         {"owner", MEMBER(Pet, owner.key), WRITE_ONLY},
 *         JOINED("o", Pet, owner, PERSON_GROUP),
 *         GROUP(Pet, tally, TALLY_GROUP),
 *         {"fed_at", .value = "$1"},           no member: the writer's first argument fills it
 *         {"visits"},                          only other SQL reads and writes these two
 *         {"notes", COLUMN_TEXT},
 *         {0}};
 *     const Table PETS = {"pets", PET_COLUMNS, .alias = "t"};
 *
 * A table that a Schema names must list every column that the database has for it. Any other is
 * only a way to read or write some columns, and needs no name unless it inserts. */
#ifndef MORPION_DB_TABLE_H
#define MORPION_DB_TABLE_H

#include "db/types.h"
#include "rules/game.h"

/* The integers come before COLUMN_REAL, and all that is stored as a text or bytes after it. */
typedef enum {
    COLUMN_INT64,
    COLUMN_INT, /* or an enum */
    COLUMN_BYTE,
    COLUMN_BOOL,
    COLUMN_REAL,
    COLUMN_TEXT,          /* an array of char */
    COLUMN_OWNED_TEXT,    /* a `char *`, which whoever reads the record frees */
    COLUMN_BORROWED_TEXT, /* a `const char *`, which lasts until the next row */
    COLUMN_GAME,
    COLUMN_OPTIONS, /* of the game in an earlier column */
    COLUMN_BYTES,   /* it has no member: see BYTES and sql_add_bytes in sql.h */
} ColumnType;

/* How a column is used. With none of these it is read, inserted and updated. */
enum {
    KEY = 1,        /* it is part of the primary key */
    FIXED = 2,      /* it is inserted, and never updated */
    READ_ONLY = 4,  /* only other SQL writes it, so it needs a default */
    WRITE_ONLY = 8, /* it is left out of the SELECT list */
    COMPUTED = 16,  /* it is no column of this table: its name is some SQL, and it is only read */
    OPTIONAL = 32,  /* an owned text that is NULL when it is empty */
};

typedef struct Column {
    const char *name;
    ColumnType type;
    size_t offset, size; /* of its member; the size is 0 if it has none */
    unsigned use;
    int lowest, highest;        /* if they differ, a number outside them is damage */
    const char *term;           /* the name of that range in the vocabulary */
    const char *value;          /* SQL for what is written, in place of a member */
    const struct Column *group; /* the columns that stand in its place */
    const char *alias;          /* of the table that it is read from */
    size_t game_offset;         /* for options; table_columns fills it in */
} Column;

typedef struct {
    const char *name;
    const Column *columns; /* the last is {0} */
    const char *alias;     /* what its queries call it, if they join it to others */
    const char *damage;    /* the message for a row that is out of range; optional */
} Table;

#define MEMBER_OF(Record, member) (((Record *)0)->member)
/* A member of any other type does not compile. The column's use may follow it. */
/* clang-format off */
#define MEMBER(Record, member)                                                                     \
    _Generic(&MEMBER_OF(Record, member),                                                           \
        int64_t *: COLUMN_INT64, int *: COLUMN_INT, unsigned *: COLUMN_INT,                        \
        uint8_t *: COLUMN_BYTE, bool *: COLUMN_BOOL, double *: COLUMN_REAL,                        \
        char (*)[]: COLUMN_TEXT, char **: COLUMN_OWNED_TEXT, const char **: COLUMN_BORROWED_TEXT,  \
        const Game **: COLUMN_GAME, GameOptions *: COLUMN_OPTIONS),                                \
    offsetof(Record, member), sizeof(__typeof__(MEMBER_OF(Record, member)))

/* For a number that indexes an array, since the database may have been edited. */
#define WITHIN(low, high) .lowest = (low), .highest = (high)
/* The same for a range that a later release may widen. The text is stored: never reword it. */
#define TERM(text, low, high) .term = (text), WITHIN(low, high)

/* The columns of a member that is itself a struct. */
#define GROUP(Record, member, columns) {"", .offset = offsetof(Record, member), .group = (columns)}
/* The same from another table, which the query joins under that alias. They are only read. */
#define JOINED(as, Record, member, columns)                                                        \
    {"", .offset = offsetof(Record, member), .use = COMPUTED, .group = (columns), .alias = (as)}
/* Some of the record's own columns, which are listed apart because one statement updates them. */
#define PART(columns, their_use) {"", .use = (their_use), .group = (columns)}
/* For a short list, in place. */
#define COLUMNS(...) ((const Column[]){__VA_ARGS__, {0}})
/* clang-format on */

/* The member of a column whose type comes before COLUMN_REAL. */
static inline int64_t column_integer(const Column *column, const void *record) {
    const void *member = (const char *)record + column->offset;
    if (column->type == COLUMN_INT64)
        return *(const int64_t *)member;
    return column->type == COLUMN_INT ? *(const int *)member : *(const uint8_t *)member;
}

static inline void column_set_integer(const Column *column, void *record, int64_t number) {
    void *member = (char *)record + column->offset;
    if (column->type == COLUMN_INT64)
        *(int64_t *)member = number;
    else if (column->type == COLUMN_INT)
        *(int *)member = (int)number;
    else if (column->type == COLUMN_BOOL)
        *(bool *)member = number;
    else
        *(uint8_t *)member = (uint8_t)number;
}

typedef struct {
    Column *items; /* the caller frees it */
    size_t count;
} Columns;

/* With each group replaced by its columns, and without those that have any use in `unwanted`. A
 * column without a member counts as WRITE_ONLY, and also as READ_ONLY unless it has a value. */
Columns table_columns(const Table *table, unsigned unwanted);

#endif
