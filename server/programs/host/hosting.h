/* What all the threads of a host share. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_HOSTING_H
#define MORPION_SERVER_PROGRAMS_HOST_HOSTING_H

#include "server/programs/building/building.h"
#include "server/programs/client.h"
#include "server/programs/host/printer.h"
#include "server/programs/host/trouble.h"

enum { HOST_ID_SIZE = 64, HOST_PATH_SIZE = 256, HOST_MOST_JOBS = 256 };

typedef struct {
    const char *server; /* a URL without a trailing slash */
    const char *token, *name;
    int jobs; /* 0 for one on each core */
    Bounds bounds;
    json_t *tournaments; /* a list of the only ids to serve, or NULL */
    Builder *builder;
} HostSettings;

typedef struct {
    const HostSettings *settings;
    Printer *printer;
    Trouble trouble;
    atomic_bool has_failed; /* whoever sets it says why, and the host then ends */
} Host;

/* Its waits end once the eventfd `stop` is written. `timeout_s` is 0 for the usual. */
static inline Client *host_new_client(Host *host, int stop, int timeout_s) {
    return client_new((ClientSettings){host->settings->server, host->settings->token,
                                       "morpion-host", "", stop, &host->has_failed, timeout_s});
}

#endif
