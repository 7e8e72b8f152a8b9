/* A name server that never answers. It counts the look-ups that wait for it. */
#include "controls.h"

#include <netdb.h>
#include <stdatomic.h>

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found) {
    (void)name, (void)service, (void)hints, (void)found;
    atomic_int *waiting = controls_map(getenv(CONTROLS_VARIABLE), sizeof *waiting);
    ++*waiting;
    for (;;)
        pause();
}
