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
    if (exchange->is_orphan)
        return NULL;
    Search search = {.name = name, .name_size = strlen(name)};
    MHD_get_connection_values_n(connection_of(exchange)->library, MHD_HEADER_KIND, keep_last,
                                &search);
    return search.value;
}

bool headers_can_ignore_cookies(void) {
    return strverscmp(MHD_get_version(), "1.0.2") <= 0;
}

/* Up to 1.0.2 only the first Cookie header is parsed, so an empty one is put ahead of the client's.
 * Its value must lie in the request itself: 1.0 reuses what follows the last header's value. */
void headers_ignore_cookies(struct MHD_Connection *library, const char *target_end) {
    MHD_set_connection_value(library, MHD_HEADER_KIND, MHD_HTTP_HEADER_COOKIE, target_end);
}

typedef struct {
    const char *length;
    bool chunked, ambiguous;
    size_t trailer_size;
} Framing;

/* 1.0 does so by itself. The value is in the connection's own memory. */
static void trim_end(const char *value, size_t size) {
    while (size && (value[size - 1] == ' ' || value[size - 1] == '\t'))
        ((char *)value)[--size] = '\0';
}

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
    Framing *framing = context;
    trim_end(value, value_size);
    if (kind == MHD_FOOTER_KIND) {
        framing->trailer_size += name_size + value_size + strlen(": \r\n");
    } else if (is_named(name, name_size, MHD_HTTP_HEADER_CONTENT_LENGTH, framing)) {
        framing->ambiguous |= framing->length && strcmp(framing->length, value) != 0;
        framing->length = value;
    } else if (is_named(name, name_size, MHD_HTTP_HEADER_TRANSFER_ENCODING, framing)) {
        /* With any other encoding the library would read until the client closes. */
        framing->ambiguous |= framing->chunked || strcasecmp(value, "chunked") != 0;
        framing->chunked = true;
    }
    return MHD_YES;
}

static HttpFault fault_in(const Framing *framing, size_t max_body_size) {
    if (framing->ambiguous || (framing->length && framing->chunked))
        return HTTP_FAULT_AMBIGUOUS_LENGTH;
    if (framing->length && strtoull(framing->length, NULL, 10) > max_body_size)
        return HTTP_FAULT_BODY_TOO_LARGE;
    return HTTP_FAULT_NONE;
}

HeadVerdict headers_examine(struct MHD_Connection *library, size_t max_body_size) {
    Framing framing = {0};
    int count = MHD_get_connection_values_n(library, MHD_HEADER_KIND | MHD_FOOTER_KIND,
                                            note_framing, &framing);
    count--; /* the empty Cookie is ours */
    if (!headers_can_ignore_cookies())
        count += MHD_get_connection_values_n(library, MHD_COOKIE_KIND, NULL, NULL);
    size_t size =
        MHD_get_connection_info(library, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    return (HeadVerdict){size + framing.trailer_size > HTTP_MAX_HEAD_SIZE ||
                             count > HTTP_MAX_HEADERS,
                         framing.chunked, fault_in(&framing, max_body_size)};
}
