/* A libmicrohttpd daemon and a share of one loop's connections. A loop has many, because each
 * pass with a resume walks all of a daemon's suspended connections. */
#ifndef MORPION_SERVER_HTTP_SHARD_H
#define MORPION_SERVER_HTTP_SHARD_H

#include "server/http/loop.h"

typedef struct Shard Shard;
struct Shard {
    LIST_ENTRY(Shard) link;
    HttpLoop *loop;
    struct MHD_Daemon *daemon;
    Watch watch;
    Task turn; /* in the loop's due_shards while `due` */
    bool due;
    bool is_stirred; /* this pass did something that another may have to follow up */
    int connection_count, standby_count;
    HttpTimer standby_timer;
    struct Connection *joining; /* during MHD_add_connection, which carries no context */
};

/* Opens a new one if all are full. NULL if that fails. */
Shard *shard_with_room(HttpLoop *loop);
/* Has the daemon run soon. It must be told of work that no socket announces, such as a resume. */
void shard_schedule(Shard *shard);
void shards_run_due(HttpLoop *loop);
/* They must be empty: a daemon stopped with a suspended connection aborts the process. */
void shards_free(HttpLoop *loop);

#endif
