/* A site with something in every table, and the tables of either kind of database. */
#ifndef MORPION_TESTS_CLUSTER_SITE_H
#define MORPION_TESTS_CLUSTER_SITE_H

#include "tests/cluster/cluster.h"

typedef struct {
    Match timed;       /* at ply 2, with ten minutes a move */
    Tournament cup;    /* of three, in its second round */
    const char *keyed; /* a waiting match, made by timed.x with the idempotency key "once" */
} Site;

Site site_fill(const Server *server);
/* What spectators see of all that stands still. */
const char *site_observe(const Server *server, Site site);

/* A line each, in order of name, without those that only keep one kind of database going. */
const char *tables_of(const char *db);
/* The table's columns, joined by commas. */
const char *columns_of(const char *db, const char *table);

#endif
