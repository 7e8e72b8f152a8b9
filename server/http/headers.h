/* Reads a request's headers. */
#ifndef MORPION_SERVER_HTTP_HEADERS_H
#define MORPION_SERVER_HTTP_HEADERS_H

#include <microhttpd.h>

#include "server/http/http.h"

/* Keeps the library from parsing cookies, which nothing here reads: it would copy them, and spend
 * 64 bytes on each. Call it once the request's line is in, with the end of its target. */
void headers_ignore_cookies(struct MHD_Connection *library, const char *target_end);
/* Whether that has any effect on this version of the library. If not, each cookie counts as a
 * header. */
bool headers_can_ignore_cookies(void);

typedef struct {
    bool is_too_large; /* so there may be no room left for an answer */
    bool is_chunked;
    HttpFault fault;
} HeadVerdict;

/* Also trims the values. The library caps no body, and of conflicting lengths may believe the
 * first. A proxy in front may believe another, and the two would then disagree on where the next
 * request starts. */
HeadVerdict headers_examine(struct MHD_Connection *library, size_t max_body_size);

#endif
