/* What this program stores. Each part of it declares its own share, before any store is opened. */
#ifndef MORPION_DB_SCHEMA_H
#define MORPION_DB_SCHEMA_H

#include "common/buffer.h"
#include "db/planner.h"
#include "db/records.h"
#include "db/shares.h"
#include "db/store.h"
#include "db/table.h"

/* A stored range that is not one column's: see vocabulary.h. The text may not be reworded. */
typedef struct {
    const char *text;
    int lowest, highest;
} Term;

/* A number that SQL may name in braces, as in "status = {MATCH_WAITING}". */
typedef struct {
    const char *name;
    int value;
} Constant;
/* clang-format off */
#define CONSTANT(name) {#name, name}
/* clang-format on */

/* The part of a migration that SQL cannot do: see migrations.h. It reads and writes inside the
 * upgrade's transaction, which it may fail but neither begin nor end. */
typedef struct {
    int migration; /* the number of its file */
    void (*run)(Store *store);
} MigrationStep;

/* Those whom a player takes invitations from, if they have made this choice. */
typedef struct {
    InvitationsFrom choice;
    /* A condition on two rows of `players`, `invitee` and `sender`; or NULL. In braces it may name
     * constants, and GATE. */
    const char *has_sender;
} Circle;

/* Each list ends with an empty item, and may itself be NULL. */
typedef struct {
    const Table *const *tables; /* each after those that it refers to */
    const Constant *constants;
    const Term *terms;
    const MigrationStep *steps;
    const char *const *checks; /* queries that give one text for each fault that they find */
    /* A query with the columns `refuser` and `refused`, for players who are kept apart; or NULL.
     * It can name no constant. */
    const char *shut_out;
    Circle circle;
    /* What a player's own export has from its tables, and why it has nothing from the others. */
    const Share *shares;
    const Withheld *withheld;
} Schema;

#define TABLES(...) ((const Table *const[]){__VA_ARGS__, NULL})
#define CONSTANTS(...) ((const Constant[]){__VA_ARGS__, {0}})

/* The players and the matches. It is the first part, and needs no adding. */
extern const Schema CORE_SCHEMA;

void schema_add(const Schema *schema);
/* All that were added, in order and then NULL. */
const Schema *const *schema_parts(void);
/* Adds the SQL that a constant's name, GATE or CIRCLES stands for. False if there is no such name.
 */
bool schema_expand(const char *name, Buffer *sql);

/* One direction of one block. Whatever lets a player reach another asks gate.h, which knows more.
 */
bool store_is_shut_out(Store *store, int64_t refuser, int64_t refused);
/* The opposite, as a condition in a query. Both arguments are SQL. */
#define SQL_ADMITS(refuser, refused)                                                               \
    NONE_IN("{GATE} WHERE refuser = " refuser " AND refused = " refused)

/* Runs every part's checks. They find damaged pages and indexes, references to missing rows, and
 * copies that differ, whatever the rules say of the contents. */
void store_check_integrity(Store *store, void (*report)(void *context, const char *damage),
                           void *context);
/* A check for records that are numbered in order and never deleted, so that a gap is a loss. */
#define MISSING(column) "(max(" column ") - min(" column ") + 1 - count(*))"
#define GAP_QUERY(what, column, rows)                                                              \
    "SELECT 'the numbering shows that " what                                                       \
    " are missing: ' || " MISSING(column) " FROM " rows " HAVING " MISSING(column) " > 0"

#endif
