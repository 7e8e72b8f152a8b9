#include "server/http/headers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/http/connection.h"

typedef struct {
    const char *name;
    size_t name_size;
    const char *value;
} Search;

/* The library's own look-up gives the first of several, but a proxy adds its header last. */
static enum MHD_Result keep_last(void *context, enum MHD_ValueKind kind, const char *name,
                                 size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    (void)value_size;
    Search *search = context;
    if (name_size == search->name_size && strcasecmp(name, search->name) == 0)
        search->value = value;
    return MHD_YES;
}

const char *http_header(const HttpExchange *exchange, const char *name) {
    Search search = {.name = name, .name_size = strlen(name)};
    MHD_get_connection_values_n(connection_of(exchange)->library, MHD_HEADER_KIND, keep_last,
                                &search);
    return search.value;
}

typedef struct {
    const char *length;
    bool chunked, ambiguous;
} Framing;

/* A name with a space before its colon counts too: the library takes it for another header. */
static bool is_named(const char *name, size_t name_size, const char *wanted, Framing *framing) {
    size_t size = strlen(wanted);
    if (name_size < size || strncasecmp(name, wanted, size) != 0)
        return false;
    framing->ambiguous |= name[size] == ' ' || name[size] == '\t';
    return name_size == size;
}

static enum MHD_Result note_framing(void *context, enum MHD_ValueKind kind, const char *name,
                                    size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    (void)value_size;
    Framing *framing = context;
    if (is_named(name, name_size, MHD_HTTP_HEADER_CONTENT_LENGTH, framing)) {
        framing->ambiguous |= framing->length && strcmp(framing->length, value) != 0;
        framing->length = value;
    } else if (is_named(name, name_size, MHD_HTTP_HEADER_TRANSFER_ENCODING, framing)) {
        /* With any other encoding the library would read until the client closes. */
        framing->ambiguous |= framing->chunked || strcasecmp(value, "chunked") != 0;
        framing->chunked = true;
    }
    return MHD_YES;
}

HttpFault headers_check_length(struct MHD_Connection *library, size_t max_body_size) {
    Framing framing = {0};
    MHD_get_connection_values_n(library, MHD_HEADER_KIND, note_framing, &framing);
    if (framing.ambiguous || (framing.length && framing.chunked))
        return HTTP_FAULT_AMBIGUOUS_LENGTH;
    if (framing.length && strtoull(framing.length, NULL, 10) > max_body_size)
        return HTTP_FAULT_BODY_TOO_LARGE;
    return HTTP_FAULT_NONE;
}
