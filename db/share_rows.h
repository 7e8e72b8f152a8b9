/* Reading a share of what is stored about a player, a few rows at a time. */
#ifndef MORPION_DB_SHARE_ROWS_H
#define MORPION_DB_SHARE_ROWS_H

#include "db/shares.h"
#include "db/sql.h"

enum { SHARE_MAX_KEYS = 6, SHARE_KEY_SIZE = 64 };

/* The keys of the last row that was read. It starts as all zeroes. */
typedef struct {
    bool has_begun;
    int64_t numbers[SHARE_MAX_KEYS];
    char texts[SHARE_MAX_KEYS][SHARE_KEY_SIZE];
} SharePlace;

/* The rows after that place, which must stay as it is until they are finished. */
SqlRows share_query(Store *store, const Share *share, int64_t player, const SharePlace *after,
                    int limit);
/* As sql_next. It moves `place` to the row, whose `shown` columns are then to be read in order. */
bool share_next(SqlRows *rows, const Share *share, SharePlace *place);

#endif
