#include "db/integrity.h"

#include "db/schema.h"
#include "db/sql.h"

void store_check_integrity(Store *store, void (*report)(void *context, const char *damage),
                           void *context) {
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const char *const *check = (*part)->checks; check && *check; check++)
            for (SqlRows rows = sql_query(store, *check, NO_ARGS); sql_next(&rows);)
                report(context, sql_text(&rows));
}
