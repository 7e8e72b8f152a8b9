/* Takes in a request: the library's callbacks, in the order in which it makes them. */
#ifndef MORPION_SERVER_HTTP_REQUEST_H
#define MORPION_SERVER_HTTP_REQUEST_H

#include <microhttpd.h>

#include "server/http/http.h"

/* Returns the connection, which the library then keeps in `slot`. */
void *request_on_target(void *context, const char *target, struct MHD_Connection *library);
size_t request_keep_escapes(void *context, struct MHD_Connection *library, char *text);
/* Called after the head, for each piece of the body, and at the end. */
enum MHD_Result request_on_progress(void *context, struct MHD_Connection *library, const char *path,
                                    const char *method, const char *version, const char *piece,
                                    size_t *piece_size, void **slot);
void request_on_completed(void *context, struct MHD_Connection *library, void **slot,
                          enum MHD_RequestTerminationCode reason);

/* For an exchange that ends. */
void request_free_body(HttpExchange *exchange);

#endif
