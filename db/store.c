#include "db/store.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/driver.h"

static bool is_url(const char *location) {
    return strncmp(location, "postgresql://", 13) == 0 || strncmp(location, "postgres://", 11) == 0;
}

void store_name_location(const char *location, char name[STORE_NAME_SIZE]) {
    const char *host = strstr(location, "://");
    if (!host) {
        snprintf(name, STORE_NAME_SIZE, "%s", location);
        return;
    }
    /* A password may stand before an "@" or after a "?", and may itself hold either. */
    host += strlen("://");
    const char *at = strrchr(host, '@'), *end = strchrnul(host, '?');
    const char *start = at ? MIN(at + 1, end) : host;
    snprintf(name, STORE_NAME_SIZE, "%.*s%.*s", (int)(host - location), location,
             (int)(end - start), start);
}

bool store_is_shared(const Store *store) {
    return store->driver == &POSTGRES_DRIVER;
}

Store *store_open(const char *location, StoreRole role, char error[STORE_ERROR_SIZE]) {
    Store *store = memory_resize(NULL, sizeof *store);
    *store = (Store){.driver = is_url(location) ? &POSTGRES_DRIVER : &SQLITE_DRIVER, .role = role};
    if (strstr(location, "://") && !is_url(location))
        store_fail(store, "a database is a file's path, or a URL that begins with postgresql://");
    else
        store->driver->open(store, location);
    if (!store->failed)
        return store;
    memcpy(error, store->error, STORE_ERROR_SIZE);
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (store && store->connection)
        store->driver->close(store);
    free(store);
}

static void begin(Store *store, bool writing) {
    store->failed = store->damaged = store->in_doubt = false;
    store->write_count = 0;
    store->driver->begin(store, writing);
}

void store_begin(Store *store) {
    begin(store, store->role == STORE_WRITER);
}

void store_begin_reading(Store *store) {
    begin(store, false);
}

bool store_end(Store *store) {
    if (!store->failed && !store->damaged) {
        store->driver->commit(store);
        store->in_doubt = store->failed && store_wrote(store);
    }
    if (store->failed || store->damaged)
        store->driver->rollback(store);
    return !store->failed;
}

void store_fail(Store *store, const char *format, ...) {
    if (store->failed)
        return;
    store->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(store->error, sizeof store->error, format, arguments);
    va_end(arguments);
}

bool store_failed(const Store *store) {
    return store->failed;
}

const char *store_error(const Store *store) {
    return store->error;
}

bool store_wrote(const Store *store) {
    return store->write_count > 0;
}

int store_write_count(const Store *store) {
    return store->write_count;
}

void store_fail_damaged(Store *store, const char *damage) {
    store->damaged |= !store->failed;
    store_fail(store, "%s", damage);
}

bool store_met_damage(const Store *store) {
    return store->failed && store->damaged;
}

bool store_forgive_damage(Store *store) {
    bool forgiven = store_met_damage(store) && store->role == STORE_READER;
    store->failed &= !forgiven;
    return forgiven;
}

bool store_is_in_doubt(const Store *store) {
    return store->in_doubt;
}

StoreLoss store_loss(const Store *store) {
    return store->loss;
}
