/* The parts of a multipart/form-data body, as `curl -F` and a browser's FormData send it. */
#ifndef MORPION_SERVER_HTTP_PARTS_H
#define MORPION_SERVER_HTTP_PARTS_H

#include "common/buffer.h"
#include "server/http/http.h"

typedef struct {
    char *name, *filename, *content_type; /* each "" if it is not given */
    Buffer value;
} HttpPart;

typedef enum {
    HTTP_PARTS_NONE, /* the body does not use a boundary that its Content-Type names */
    HTTP_PARTS_WHOLE,
    HTTP_PARTS_BROKEN, /* it is cut short or malformed, or `take` returned false */
} HttpPartsResult;

/* Hands over each part in turn. Any one thread may call it while the exchange waits for that
 * thread, unless its answer is expected soon. */
HttpPartsResult http_read_parts(const HttpExchange *exchange,
                                bool (*take)(const HttpPart *part, void *context), void *context);

#endif
