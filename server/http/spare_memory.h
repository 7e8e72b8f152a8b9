/* The library zeroes a connection's memory as it goes, which makes all of it resident. That would
 * be most of what a watcher costs, so the pages that it does not need go back to the system. */
#ifndef MORPION_SERVER_HTTP_SPARE_MEMORY_H
#define MORPION_SERVER_HTTP_SPARE_MEMORY_H

#include "server/http/connection.h"

/* The whole pages in this range. They read as zeroes afterwards. */
void spare_memory_release(char *start, char *end);

/* For an exchange that is suspended, and not yet answered. */
void spare_memory_release_behind_head(Connection *connection);

#endif
