/* gzip, a piece at a time. Each piece is packed by itself, so a stream holds nothing between them.
 */
#ifndef MORPION_SERVER_BASE_GZIP_H
#define MORPION_SERVER_BASE_GZIP_H

#include <stdbool.h>

#include "common/buffer.h"

/* Starts as all zeroes. */
typedef struct {
    bool has_begun;
    uint32_t checksum, size;
} Gzip;

void gzip_add(Gzip *gzip, const char *bytes, size_t size, bool is_last, Buffer *out);
/* Replaces the buffer's bytes with that piece. */
void gzip_in_place(Gzip *gzip, Buffer *buffer, bool is_last);

/* From an Accept-Encoding header, or NULL. */
bool gzip_is_accepted(const char *header);

#endif
