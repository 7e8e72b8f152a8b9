#include "server/base/gzip.h"

#include <endian.h>
#include <stdlib.h>
#include <strings.h>
#include <zlib.h>

#include "common/memory.h"

enum { SMALL_SIZE = 16384 };

static void *allocate(void *context, unsigned count, unsigned size) {
    (void)context;
    return memory_resize(NULL, (size_t)count * size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

void gzip_add(Gzip *gzip, const char *bytes, size_t size, bool is_last, Buffer *out) {
    static const char HEAD[] = {0x1f, (char)0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 3};
    if (!gzip->has_begun)
        buffer_add(out, HEAD, sizeof HEAD);
    gzip->has_begun = true;
    if (size) /* an empty piece may be NULL, for which zlib starts the sum afresh */
        gzip->checksum = (uint32_t)crc32_z(gzip->checksum, (const Bytef *)bytes, size);
    gzip->size += (uint32_t)size;

    /* For a small piece, setting up zlib's usual tables would cost more than the packing. */
    z_stream stream = {
        .next_in = (Bytef *)bytes, .avail_in = (uInt)size, .zalloc = allocate, .zfree = release};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, size < SMALL_SIZE ? -13 : -15,
                 size < SMALL_SIZE ? 5 : 8, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, size) + 16;
    buffer_grow(out, stream.avail_out);
    stream.next_out = (Bytef *)out->data + out->size;
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    out->size += stream.total_out;
    deflateEnd(&stream);
    const uint32_t tail[] = {htole32(gzip->checksum), htole32(gzip->size)};
    buffer_add(out, (const char *)tail, is_last ? sizeof tail : 0);
}

void gzip_in_place(Gzip *gzip, Buffer *buffer, bool is_last) {
    Buffer packed = {0};
    gzip_add(gzip, buffer->data, buffer->size, is_last, &packed);
    buffer_free(buffer);
    *buffer = packed;
}

bool gzip_is_accepted(const char *header) {
    const char *named = header ? strcasestr(header, "gzip") : NULL;
    if (!named)
        return false;
    const char *weight = named + strlen("gzip") + strspn(named + strlen("gzip"), " ;");
    return strncasecmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0;
}
