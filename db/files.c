#include "db/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "db/list.h"

FilePath files_path(const char *format, ...) {
    FilePath path;
    va_list values;
    va_start(values, format);
    vsnprintf(path.text, sizeof path.text, format, values);
    va_end(values);
    return path;
}

FilePath files_folder_of(const char *path) {
    FilePath copy = files_path("%s", path);
    return files_path("%s", dirname(copy.text));
}

FileStamp files_stamp(int64_t at) {
    FileStamp stamp;
    struct tm date;
    gmtime_r(&(time_t){at / 1000}, &date);
    size_t size = strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H%M%S", &date);
    snprintf(stamp.text + size, sizeof stamp.text - size, ".%03dZ", (int)(at % 1000));
    return stamp;
}

FilePaths files_list(const char *folder, const char *prefix, const char *pattern) {
    FilePaths paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!strncmp(name, prefix, strlen(prefix)) &&
            !fnmatch(pattern, name + strlen(prefix), FNM_PERIOD))
            *LIST_ADD(&paths) = files_path("%s/%s", folder, name);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

/* Not every file system can do the first, nor every other the second. */
bool files_give_name(const char *draft, const char *path) {
    return renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(draft, path) == 0);
}

bool files_sync_folder_of(const char *path) {
    int descriptor = open(files_folder_of(path).text, O_RDONLY | O_CLOEXEC);
    bool synced = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0)
        close(descriptor);
    return synced;
}

static int note_damage(void *damage, int count, char **values, char **names) {
    (void)count, (void)names;
    const char *last_line = strrchr(values[0], '\n');
    if (strcmp(values[0], "ok") != 0)
        snprintf(damage, STORE_ERROR_SIZE, "%.200s", last_line ? last_line + 1 : values[0]);
    return 0;
}

bool files_is_sound(const char *path, char damage[STORE_ERROR_SIZE]) {
    sqlite3 *file = NULL;
    *damage = '\0';
    if (sqlite3_open_v2(path, &file, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK ||
        sqlite3_exec(file, "PRAGMA integrity_check(1)", note_damage, damage, NULL) != SQLITE_OK)
        snprintf(damage, STORE_ERROR_SIZE, "%s", sqlite3_errmsg(file));
    sqlite3_close(file);
    return !*damage;
}
