/* Answers that are dear to make are made once for each version of what they show, and shared. The
 * key must name everything else that the bytes depend on, including who may see them. */
#ifndef MORPION_SERVER_SITE_CALLS_VIEWS_H
#define MORPION_SERVER_SITE_CALLS_VIEWS_H

#include "server/site/calls/call.h"

enum { VIEW_ETAG_SIZE = 48 };

typedef struct {
    Shared shared;
    Body *body;
    char etag[VIEW_ETAG_SIZE];
    int64_t version;
    _Atomic int64_t read_us; /* it shows all that was committed before this steady time */
} SharedView;

Cache *views_new(void);

/* Held for the caller, or NULL. A request may take one that was read after it came, whatever has
 * changed since: so a crowd that waits shares one making, however fast the versions go by. */
SharedView *views_find_since(const Call *call, const char *key, int64_t came_us);
/* `read_us`: when that was known to be the version. */
SharedView *views_find_version(const Call *call, const char *key, int64_t version, int64_t read_us);
/* Makes one of the call's `out`, and holds it for the caller. */
SharedView *views_add(Call *call, const char *key, int64_t version, int64_t read_us);

#endif
