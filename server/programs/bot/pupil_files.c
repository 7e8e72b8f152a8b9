#include "server/programs/bot/pupil_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/programs/halt.h"

static bool is_named(const char *file, const char *name) {
    size_t length = strlen(name);
    if (strncmp(file, name, length) != 0)
        return false;
    const char *ending = file + length;
    return !*ending || ending == strrchr(file, '.') || !strcasecmp(ending, ".tar.gz");
}

static bool is_executable(const char *path) {
    return access(path, X_OK) == 0;
}

/* The files of one kind that have a name. */
typedef struct {
    int count;
    char *first;
} Candidates;

static void add_candidate(Candidates *candidates, const char *path) {
    if (!candidates->count++)
        candidates->first = memory_copy_text(path);
}

/* Only names that the folder lists are tried, so none can lead out of it. */
char *pupil_file_find(const ProgramFolder *folder, const char *name, int *named) {
    Candidates executables = {0}, sources = {0};
    rewinddir(folder->listing);
    for (const struct dirent *entry; name && *name && (entry = readdir(folder->listing));) {
        if (!is_named(entry->d_name, name))
            continue;
        Buffer path = {0};
        struct stat file;
        buffer_format(&path, "%s/%s", folder->path, entry->d_name);
        bool is_file = stat(path.data, &file) == 0 && S_ISREG(file.st_mode);
        ++*named;
        if (is_file && is_executable(path.data))
            add_candidate(&executables, path.data);
        if (is_file && building_takes(folder->builder, entry->d_name))
            add_candidate(&sources, path.data);
        buffer_free(&path);
    }
    const Candidates *chosen = executables.count == 1 ? &executables : &sources;
    char *found = chosen->count == 1 ? memory_copy_text(chosen->first) : NULL;
    free(executables.first);
    free(sources.first);
    return found;
}

/* Python and Node are better run from the table: it finds errors of syntax before any game, and
 * minds neither CRLF nor a #! line that fits only the pupil's own machine. */
static bool names_other_interpreter(const char *path) {
    char line[256] = "";
    FILE *file = fopen(path, "re");
    bool is_script = file && fgets(line, sizeof line, file) && !strncmp(line, "#!", 2);
    if (file)
        fclose(file);
    return is_script && !strstr(line, "python") && !strstr(line, "node");
}

const Build *pupil_file_build(Builder *builder, const char *path, const Bounds *bounds) {
    if (!building_takes(builder, strrchr(path, '/') + 1) ||
        (is_executable(path) && names_other_interpreter(path)))
        return building_copy_executable(builder, path, bounds, halt_event());
    return building_make_path(builder, path, bounds, true, halt_event());
}
