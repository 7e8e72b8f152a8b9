/* Connecting to PostgreSQL, and bringing the database to the present format. */
#ifndef MORPION_DB_POSTGRES_LINK_H
#define MORPION_DB_POSTGRES_LINK_H

#include <libpq-fe.h>

#include "db/driver.h"
#include "db/store.h"

/* Advisory locks are named by the site's table, so that two sites may share a database. */
#define POSTGRES_WRITE_LOCK "CAST(CAST(CAST('site' AS regclass) AS oid) AS integer), 1"
#define POSTGRES_PRESENCE_LOCK "CAST(CAST(CAST('site' AS regclass) AS oid) AS integer), 2"
#define POSTGRES_NOW_AT "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
#define POSTGRES_CHANNEL "morpion"

/* NULL after a failure. */
PGconn *postgres_connect(Store *store, const char *url);
/* Makes the store's new connection ready for its role. */
void postgres_prepare(Store *store, const PGconn *connection);
/* Runs statements outside a pipeline. */
void postgres_run(Store *store, PGconn *connection, const char *script);
/* With the result's error, or else the connection's. */
void postgres_fail(Store *store, const PGconn *connection, const PGresult *result);

#endif
