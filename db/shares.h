/* What is stored about a player, as GET /v1/me/export shows it. Each Schema declares its shares of
 * that, and why it withholds its other tables. tests/db/shares.c fails for a table that is neither.
 *
 *     {"pets", "pets s WHERE owner = $1", BY({"s.pk"}),
 *      SHOWN({"name"}, {"born_at", AS_TIME}, PERSON_SHOWN("vet", "s.vet"))}
 *
 * gives `"pets": [{"name": "Rex", "born_at": "2020-…", "vet": "ada", "vet_id": "p7Qw4nT1aZ"}]`.
 * Nothing is shown unless it is named here, so a new column cannot leak a secret. */
#ifndef MORPION_DB_SHARES_H
#define MORPION_DB_SHARES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    AS_TEXT, /* "" is null */
    AS_NUMBER,
    AS_REAL,
    AS_BOOL,
    AS_TIME,  /* 0 is null */
    AS_WORD,  /* the number picks one of `words` */
    AS_WORDS, /* each of its bits does */
    AS_MATCH, /* the key of a match, which is shown whole in place of the row */
} ShownAs;

typedef struct {
    const char *name;
    ShownAs as;
    const char *sql;          /* if it is not the column of that name */
    const char *const *words; /* they end with NULL */
} Shown;

typedef struct {
    const char *sql;
    bool is_text; /* or else a number, which is never negative */
} ShareKey;

typedef struct {
    const char *name;
    const char *rows; /* "TABLE s WHERE ...", in which $1 is the player's key */
    /* They tell its rows apart, and an index must have them in this order, since a long list is
     * read a few rows at a time. NULL for one row at most, which is shown without a list. */
    const ShareKey *keys;
    const Shown *shown;
} Share;

typedef struct {
    const char *tables; /* with spaces between; a column of `players` is `players.NAME` */
    const char *why;
} Withheld;

/* clang-format off */
#define SHARES(...) ((const Share[]){__VA_ARGS__, {0}})
#define WITHHELD(...) ((const Withheld[]){__VA_ARGS__, {0}})
#define BY(...) ((const ShareKey[]){__VA_ARGS__, {0}})
#define SHOWN(...) ((const Shown[]){__VA_ARGS__, {0}})
#define WORD_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#define LOOKED_UP(name, column, table, key) \
    {name, AS_TEXT, "(SELECT " column " FROM " table " WHERE pk = " key ")"}
#define PERSON_SHOWN(name, key) \
    LOOKED_UP(name, "name", "players", key), LOOKED_UP(name "_id", "id", "players", key)
#define MATCH_SHOWN(key) LOOKED_UP("match", "id", "matches", key)
#define TOURNAMENT_SHOWN LOOKED_UP("tournament", "id", "tournaments", "s.tournament")
/* clang-format on */

/* Those of CORE_SCHEMA. */
extern const Share CORE_SHARES[];
extern const Withheld CORE_WITHHELD[];

#endif
