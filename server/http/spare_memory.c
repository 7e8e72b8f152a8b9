#include "server/http/spare_memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void spare_memory_release(char *start, char *end) {
    uintptr_t page = (uintptr_t)getpagesize();
    start += -(uintptr_t)start % page;
    end -= (uintptr_t)end % page;
    if (start < end)
        madvise(start, (size_t)(end - start), MADV_DONTNEED);
}

/* The library does not say where its memory ends. But it keeps its list of the headers there, so a
 * run of zeroes that begins behind the head stops within it; and zeroes lose nothing by going. */
void spare_memory_release_behind_head(Connection *connection) {
    size_t head_size =
        MHD_get_connection_info(connection->library, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size;
    char *start = (char *)connection->exchange.request.method + head_size, *end = start;
    while ((uintptr_t)end % sizeof(uint64_t) && !*end)
        end++;
    while (!*end && memcmp(end, &(uint64_t){0}, sizeof(uint64_t)) == 0)
        end += sizeof(uint64_t);
    spare_memory_release(start, end);
}
