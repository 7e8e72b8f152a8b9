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

typedef struct {
    Span bytes;     /* within the request's body, so a file that waits is in memory only once */
    char *filename; /* as its part of a form gave it; or NULL */
    json_t *fields; /* the form's other parts */
} FileAndFields;

/* The body itself; or the part of its form that has a file's name, or else is called `field`. The
 * caller frees the upload either way. */
bool upload_read_file_and_fields(const HttpExchange *exchange, const char *field,
                                 FileAndFields *upload, Problem *problem);
void upload_free(FileAndFields *upload);

/* The transport's `find_sender`; `service` is a Service. */
HttpSender upload_find_sender(void *service, const HttpExchange *exchange);

#endif
