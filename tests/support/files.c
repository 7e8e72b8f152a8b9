#include "tests/support/files.h"

#include "tests/support/scope.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_tree(void *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_directory(void) {
    static char *directory;
    if (!directory) {
        const char *parent = getenv("TMPDIR");
        directory = text("%s/morpion-test-XXXXXX", parent && *parent ? parent : "/tmp");
        require(mkdtemp(directory), "cannot create %s: %s", directory, strerror(errno));
        scope_defer(remove_tree, directory);
    }
    return directory;
}

const char *scratch_path(const char *name) {
    static int count;
    return text("%s/%d-%s", scratch_directory(), ++count, name);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

Bytes file_read(const char *path) {
    struct stat status;
    require(stat(path, &status) == 0, "cannot read %s: %s", path, strerror(errno));
    char *data = scope_alloc((size_t)status.st_size + 1);
    FILE *file = fopen(path, "rb");
    require(file, "cannot read %s: %s", path, strerror(errno));
    size_t size = fread(data, 1, (size_t)status.st_size, file);
    fclose(file);
    return (Bytes){data, size};
}

void file_write_bytes(const char *path, Bytes content) {
    FILE *file = fopen(path, "wb");
    require(file, "cannot create %s: %s", path, strerror(errno));
    bool written = fwrite(content.data, 1, content.size, file) == content.size;
    require(fclose(file) == 0 && written, "cannot write %s: %s", path, strerror(errno));
}

void file_write(const char *path, const char *content) {
    file_write_bytes(path, (Bytes){content, strlen(content)});
}

bool file_equals(const char *path, Bytes expected) {
    Bytes actual = file_read(path);
    return actual.size == expected.size && memcmp(actual.data, expected.data, actual.size) == 0;
}
