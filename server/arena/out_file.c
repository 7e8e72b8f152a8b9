#include "server/arena/out_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool complain(const OutFile *out) {
    fprintf(stderr, "arena: --out: cannot write %s: %s\n", out->path, strerror(errno));
    return false;
}

void out_file_add(OutFile *out, const Bout *bout) {
    if (out->path)
        bout_emit(&out->unwritten, bout);
}

bool out_file_has_earlier_games(const OutFile *out) {
    struct stat earlier;
    return out->path && !out->file && stat(out->path, &earlier) == 0 && earlier.st_size > 0;
}

bool out_file_write(OutFile *out) {
    size_t size = out->unwritten.size;
    if (!size)
        return true;
    out->unwritten.size = 0;
    if (!out->file)
        out->file = fopen(out->path, "we");
    return (out->file && fwrite(out->unwritten.data, size, 1, out->file) == 1 &&
            fflush(out->file) == 0) ||
           complain(out);
}

bool out_file_close(OutFile *out) {
    buffer_free(&out->unwritten);
    /* A network's file system may tell of a failure only now. */
    return !out->file || fclose(out->file) == 0 || complain(out);
}
