#include "server/programs/pull/ndjson/lines.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "server/programs/halt.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

Lines lines_open(const Copy *copy) {
    FILE *stream = fopen(copy->path, "re");
    return (Lines){copy, stream, .error = stream ? 0 : errno};
}

bool lines_next(Lines *lines) {
    while (!lines->error && !halt_is_set()) {
        ssize_t size = getline(&lines->storage, &lines->capacity, lines->stream);
        if (size < 0) {
            lines->error = feof(lines->stream) ? 0 : errno;
            return false;
        }
        char *text = lines->storage, *end = text + size;
        lines->has_newline = end[-1] == '\n';
        if (!lines->end && strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            text += strlen(BYTE_ORDER_MARK);
        while (end > text && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        lines->text = text;
        lines->size = (size_t)(end - text);
        lines->start = lines->end + (text - lines->storage);
        lines->end += size;
        if (lines->size)
            return true;
    }
    return false;
}

bool lines_close(Lines *lines) {
    if (lines->stream)
        fclose(lines->stream);
    free(lines->storage);
    return lines->error ? copy_fail(lines->copy, strerror(lines->error)) : !halt_is_set();
}
