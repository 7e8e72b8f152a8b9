#include "server/programs/pull/ndjson/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/programs/pull/progress.h"

static bool fail(const Draft *draft) {
    return progress_say("cannot write %s: %s", draft->path.data, strerror(errno));
}

bool draft_open(Draft *draft, const Copy *copy, const char *suffix) {
    *draft = (Draft){copy};
    buffer_format(&draft->path, "%s%s", copy->path, suffix);
    unlink(draft->path.data);
    struct stat original;
    draft->stream = fopen(draft->path.data, "w+xe");
    if (!draft->stream || fstat(copy->file, &original) != 0)
        return fail(draft);
    fchmod(fileno(draft->stream), original.st_mode); /* a memory stick may have no permissions */
    return true;
}

bool draft_add_line(Draft *draft, const char *text) {
    return (fputs(text, draft->stream) >= 0 && putc('\n', draft->stream) >= 0) || fail(draft);
}

/* So that renames reach the disk in their order. Some file systems cannot, and need not. */
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool draft_publish(Draft *draft, const char *suffix) {
    Buffer path = {0};
    buffer_format(&path, "%s%s", draft->copy->path, suffix);
    draft->is_published = (fflush(draft->stream) == 0 && fsync(fileno(draft->stream)) == 0 &&
                           rename(draft->path.data, path.data) == 0) ||
                          fail(draft);
    sync_folder_of(path.data);
    buffer_free(&path);
    return draft->is_published;
}

void draft_close(Draft *draft) {
    if (draft->stream && !draft->is_published)
        unlink(draft->path.data);
    if (draft->stream)
        fclose(draft->stream);
    buffer_free(&draft->path);
}
