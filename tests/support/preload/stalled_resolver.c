/* A name server that never answers. It counts the look-ups that wait for it. */
#include "controls.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found) {
    if (inet_addr(name) != INADDR_NONE) { /* as for a server's --listen; it needs no name server */
        __typeof__(getaddrinfo) *real;
        *(void **)&real = dlsym(RTLD_NEXT, "getaddrinfo");
        return real(name, service, hints, found);
    }
    atomic_int *waiting = controls_map(getenv(CONTROLS_VARIABLE), sizeof *waiting);
    ++*waiting;
    for (;;)
        pause();
}
