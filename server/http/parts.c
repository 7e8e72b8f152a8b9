/* libmicrohttpd's post processor does the parsing. Versions 0.9.75 and 1.0 need the same care:
 *
 * - It takes all that follows "boundary=" for the boundary, further parameters included.
 * - It makes no processor for a boundary of one character. Its other calls take that NULL, and
 * fail.
 * - It refuses an epilogue, yet passes a body in which it never found the boundary. So we look for
 *   the closing line ourselves, and give it the body up to there.
 * - It hands over a value in pieces, and does not say which is the last. Given the whole body at
 *   once, it begins each value, even an empty one, with exactly one piece at offset 0. */
#include "server/http/parts.h"

#include <stdlib.h>
#include <strings.h>

#include "common/memory.h"
#include "server/http/connection.h"

#define MULTIPART MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA

/* A line of a part's head must fit, with its file's name. More is worse: the library moves all of
 * its buffer for each dash of a preamble. */
enum { BUFFER_SIZE = 2048 };

typedef struct {
    HttpPart part; /* without a name before the first */
    bool (*take)(const HttpPart *part, void *context);
    void *context;
} Reader;

static bool end_part(Reader *reader, bool is_whole) {
    HttpPart *part = &reader->part;
    bool is_taken = is_whole && (!part->name || reader->take(part, reader->context));
    free(part->name);
    free(part->filename);
    free(part->content_type);
    buffer_free(&part->value);
    *part = (HttpPart){0};
    return is_taken;
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *filename, const char *content_type,
                                  const char *encoding, const char *piece, uint64_t offset,
                                  size_t size) {
    (void)kind, (void)encoding;
    Reader *reader = context;
    if (offset == 0) {
        if (!end_part(reader, true))
            return MHD_NO;
        reader->part.name = memory_copy_text(name ? name : "");
        reader->part.filename = memory_copy_text(filename ? filename : "");
        reader->part.content_type = memory_copy_text(content_type ? content_type : "");
    }
    buffer_add(&reader->part.value, piece, size);
    return MHD_YES;
}

/* How much of the body comes before its epilogue, or 0 if it has no closing line. A form without
 * fields is that line alone. */
static size_t size_until_end(const HttpRequest *request, const Buffer *closing) {
    const char *line = closing->data + strlen("\r\n");
    if (strncmp(request->body, line, strlen(line)) == 0)
        return strlen(line);
    const char *end = memmem(request->body, request->body_size, closing->data, closing->size);
    return end ? (size_t)(end - request->body) + closing->size : 0;
}

HttpPartsResult http_read_parts(const HttpExchange *exchange,
                                bool (*take)(const HttpPart *part, void *context), void *context) {
    const HttpRequest *request = &exchange->request;
    struct MHD_Connection *library = connection_of(exchange)->library;
    const char *type = MHD_lookup_connection_value(library, MHD_HEADER_KIND, "Content-Type");
    bool is_multipart = type && strncasecmp(type, MULTIPART, strlen(MULTIPART)) == 0;
    char *parameter = is_multipart ? strstr(type, "boundary=") : NULL;
    if (!parameter)
        return HTTP_PARTS_NONE;
    char *boundary = parameter + strlen("boundary="), *end = strchrnul(boundary, ';');
    const char *bare = boundary + (*boundary == '"');
    size_t bare_size = strcspn(bare, "\";");
    /* 0.9.75 reads out of bounds if the boundary is one quotation mark. */
    if (!bare_size || !memmem(request->body, request->body_size, bare, bare_size))
        return HTTP_PARTS_NONE;
    Buffer closing = {0};
    buffer_format(&closing, "\r\n--%.*s--", (int)bare_size, bare);
    size_t size = size_until_end(request, &closing);
    buffer_free(&closing);

    /* The header is in the connection's own memory, and the library measures it only now. */
    Reader reader = {.take = take, .context = context};
    char after = *end;
    *end = '\0';
    struct MHD_PostProcessor *processor =
        MHD_create_post_processor(library, BUFFER_SIZE, take_piece, &reader);
    *end = after;
    bool is_read = size && MHD_post_process(processor, request->body, size) == MHD_YES;
    bool is_whole = MHD_destroy_post_processor(processor) == MHD_YES && is_read;
    return end_part(&reader, is_whole) ? HTTP_PARTS_WHOLE : HTTP_PARTS_BROKEN;
}
