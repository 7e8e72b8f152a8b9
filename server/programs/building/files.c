#include "server/programs/building/files.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/list.h"

void files_add(Files *files, const char *path, Span bytes) {
    File *file = LIST_ADD(files);
    file->path = memory_copy_text(path);
    buffer_add(&file->bytes, bytes.size ? bytes.bytes : "", bytes.size);
}

void files_free(Files *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
        buffer_free(&files->items[i].bytes);
    }
    free(files->items);
    *files = (Files){0};
}

static int by_path(const void *one, const void *other) {
    return strcmp(((const File *)one)->path, ((const File *)other)->path);
}

bool files_sort(Files *files, Buffer *log) {
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, by_path);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        size_t size = strlen(path);
        for (size_t j = i + 1; j < files->count && !strncmp(files->items[j].path, path, size); j++)
            if (!files->items[j].path[size] || files->items[j].path[size] == '/')
                return tell(log, "Two things in the archive would both be %s. Leave one out.",
                            path);
    }
    return true;
}

void file_rename(File *file, const char *stem, const char *ending) {
    Buffer path = {0};
    buffer_format(&path, "%.*s%s%s", (int)(path_name(file->path) - file->path), file->path, stem,
                  ending);
    free(file->path);
    file->path = path.data;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int path_count_folders(const char *path) {
    int count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

bool path_ends_with(const char *path, const char *ending) {
    size_t size = strlen(path), ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(path + size - ending_size, ending) == 0;
}

bool path_has_part(const char *path, const char *const wildcards[]) {
    char *copy = memory_copy_text(path), *rest = copy;
    bool found = false;
    for (const char *part; !found && (part = strsep(&rest, "/"));)
        for (size_t i = 0; !found && wildcards[i]; i++)
            found = fnmatch(wildcards[i], part, FNM_CASEFOLD) == 0;
    free(copy);
    return found;
}

bool tell(Buffer *log, const char *format, ...) {
    char line[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    /* A long line may have been cut within a character. */
    buffer_add(log, line, unicode_valid_size(line, strlen(line)));
    buffer_text(log, "\n");
    return false;
}
