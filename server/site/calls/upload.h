/* A request's body, whether it came bare or as a multipart form. */
#ifndef MORPION_SERVER_SITE_CALLS_UPLOAD_H
#define MORPION_SERVER_SITE_CALLS_UPLOAD_H

#include <jansson.h>

#include "api/charset.h"
#include "server/http/http.h"

/* Its fields, as input_read_body gives them. */
json_t *upload_read_fields(const HttpExchange *exchange, Problem *problem);

typedef struct {
    Buffer bytes;
    Charset charset; /* by its Content-Type */
} UploadedFile;

/* The body itself, or the only part of its form; a problem with that is one of `field`. The file
 * starts as all zeroes, and the caller frees its bytes either way. */
bool upload_read_file(const HttpExchange *exchange, const char *field, UploadedFile *file,
                      Problem *problem);

#endif
