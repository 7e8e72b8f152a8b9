#include "server/programs/arena/output.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/programs/arena/report.h"

static bool fail(const Output *output) {
    report_trouble("--%s: cannot write %s: %s", output->flag, output->path, strerror(errno));
    return false;
}

bool output_holds_lines(const Output *output) {
    struct stat file;
    return output->path && stat(output->path, &file) == 0 && file.st_size > 0;
}

/* A pipe or a device can be neither locked nor cut short. */
static bool is_plain_file(const Output *output) {
    struct stat file;
    return fstat(fileno(output->file), &file) == 0 && S_ISREG(file.st_mode);
}

static bool open_alone(Output *output, const char *mode) {
    if (!(output->file = fopen(output->path, mode)))
        return fail(output);
    if (is_plain_file(output) && flock(fileno(output->file), LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        report_trouble("--%s: another arena is writing %s", output->flag, output->path);
        return false;
    }
    return true;
}

bool output_reopen(Output *output) {
    return open_alone(output, "a+e");
}

static bool begin(Output *output) {
    if (!output->file && !open_alone(output, "ae"))
        return false;
    output->has_begun = true;
    return !is_plain_file(output) ||
           (ftruncate(fileno(output->file), output->kept) == 0 &&
            fseeko(output->file, 0, SEEK_END) == 0) ||
           fail(output);
}

bool output_write(Output *output) {
    if (!output->path)
        return true;
    if (!output->has_begun && !begin(output))
        return false;
    size_t size = output->unwritten.size;
    output->unwritten.size = 0;
    return !size ||
           (fputs(output->unwritten.data, output->file) >= 0 && fflush(output->file) == 0) ||
           fail(output);
}

bool output_close(Output *output) {
    buffer_free(&output->unwritten);
    /* A network's file system may tell of a failure only now. */
    return !output->file || fclose(output->file) == 0 || fail(output);
}
