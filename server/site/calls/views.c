#include "server/site/calls/views.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

enum { CAPACITY = 32 * 1024 * 1024, OVERHEAD = 512 };

Cache *views_new(void) {
    return cache_new(CAPACITY);
}

static SharedView *keep_if(SharedView *view, bool is_good) {
    if (!is_good)
        shared_release(view);
    return is_good ? view : NULL;
}

SharedView *views_find_since(const Call *call, const char *key, int64_t came_us) {
    SharedView *view = cache_get(call->service->views, key);
    return keep_if(view, view && view->read_us > came_us);
}

SharedView *views_find_version(const Call *call, const char *key, int64_t version,
                               int64_t read_us) {
    SharedView *view = cache_get(call->service->views, key);
    if (view && view->version == version && view->read_us < read_us)
        view->read_us = read_us;
    return keep_if(view, view && view->version == version);
}

static void destroy(Shared *shared) {
    shared_release(((SharedView *)shared)->body);
    free(shared);
}

SharedView *views_add(Call *call, const char *key, int64_t version, int64_t read_us) {
    SharedView *view = memory_new(sizeof *view);
    *view = (SharedView){
        {1, destroy}, body_from_buffer(&call->out), .version = version, .read_us = read_us};
    /* Of the bytes, so that it holds across servers and restarts, and through changes that do not
     * show. */
    snprintf(view->etag, sizeof view->etag, "\"%016" PRIx64 "\"",
             body_digest(view->body->bytes, view->body->size));
    cache_put_weighing(call->service->views, key, view, view->body->size + OVERHEAD);
    return view;
}
