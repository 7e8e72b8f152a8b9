#include "server/features/page/sources.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static char folder[PATH_MAX]; /* without links or dots; empty if there is none */

/* The check is made on the path that is left once every link and ".." has been followed. */
static bool find(const char *name, char found[PATH_MAX]) {
    char asked[2 * PATH_MAX];
    snprintf(asked, sizeof asked, "%s/%s", folder, name);
    size_t size = strlen(folder);
    if (!realpath(asked, found) || strncmp(found, folder, size) != 0 || found[size] != '/')
        return false;
    struct stat status;
    bool is_hidden = strstr(found + size, "/.");
    return !is_hidden && stat(found, &status) == 0 && S_ISREG(status.st_mode);
}

bool page_sources_open(const char *path) {
    char found[PATH_MAX];
    return realpath(path, folder) && find("index.html", found);
}

bool page_sources_are_open(void) {
    return *folder;
}

bool page_sources_read(const char *name, Buffer *out) {
    char found[PATH_MAX], block[BUFSIZ];
    FILE *file = find(name, found) ? fopen(found, "re") : NULL;
    if (!file)
        return false;
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        buffer_add(out, block, size);
    fclose(file);
    return true;
}
