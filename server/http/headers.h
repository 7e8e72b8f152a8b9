/* Reads a request's headers. */
#ifndef MORPION_SERVER_HTTP_HEADERS_H
#define MORPION_SERVER_HTTP_HEADERS_H

#include <microhttpd.h>

#include "server/http/http.h"

/* The library caps no body, and of conflicting lengths believes the first. A proxy in front may
 * believe another, and the two would then disagree on where the next request starts. */
HttpFault headers_check_length(struct MHD_Connection *library, size_t max_body_size);

#endif
