#include "tests/bench/speed/databases.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "db/embedded.h"
#include "tests/bench/speed/fatal.h"

#define SCRATCH "bench-scratch-"

Path databases_scratch_file(const Bench *bench, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/" SCRATCH "%s", bench->data, name);
    return path;
}

static Path scratch_path(const Bench *bench, const char *kind, long matches) {
    char name[64];
    snprintf(name, sizeof name, "%s-%ld.db", kind, matches);
    return databases_scratch_file(bench, name);
}

static void remove_starting_with(const Bench *bench, const char *prefix) {
    DIR *folder = opendir(bench->data);
    if (!folder)
        fatal_errno("%s", bench->data);
    for (struct dirent *entry; (entry = readdir(folder));)
        if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

void databases_open(const Bench *bench) {
    mkdir(bench->data, 0700);
    int folder = open(bench->data, O_RDONLY | O_DIRECTORY | O_CLOEXEC); /* it holds the lock */
    struct statfs system;
    if (folder < 0 || fstatfs(folder, &system) != 0)
        fatal_errno("%s", bench->data);
    if (system.f_type == TMPFS_MAGIC)
        fatal("%s is in memory, where no move is durable; give --data a folder on a disk",
              bench->data);
    if (flock(folder, LOCK_EX | LOCK_NB) != 0)
        fatal("another benchmark is using %s", bench->data);
    remove_starting_with(bench, SCRATCH);
}

void databases_close(const Bench *bench) {
    remove_starting_with(bench, SCRATCH);
}

/* FNV-1a of the migrations. */
static unsigned format_digest(void) {
    unsigned digest = 2166136261U;
    for (const EmbeddedFile *file = MIGRATIONS; file->name; file++)
        for (size_t i = 0; i < file->size; i++)
            digest = (digest ^ (unsigned char)file->bytes[i]) * 16777619U;
    return digest;
}

Path databases_filled(const Bench *bench, long matches) {
    char prefix[64], count[24];
    snprintf(count, sizeof count, "%ld", matches);
    snprintf(prefix, sizeof prefix, "bench-filled-%s-", count);
    Path path, unfinished = scratch_path(bench, "filling", matches);
    snprintf(path.text, sizeof path.text, "%s/%s%08x.db", bench->data, prefix, format_digest());
    if (access(path.text, F_OK) == 0)
        return path;
    remove_starting_with(bench, prefix); /* those of other formats */
    process_run((const char *[]){FILL_PROGRAM, unfinished.text, count, NULL});
    if (rename(unfinished.text, path.text) != 0)
        fatal_errno("%s", path.text);
    return path;
}

Path databases_scratch(const Bench *bench, long matches) {
    Path path = scratch_path(bench, matches ? "copy" : "empty", matches);
    if (!matches) {
        remove_starting_with(bench, SCRATCH "empty");
    } else if (access(path.text, F_OK) != 0) {
        Path filled = databases_filled(bench, matches);
        process_run((const char *[]){"cp", filled.text, path.text, NULL});
        /* Or the server's first checkpoint would wait for the whole copy. */
        process_run((const char *[]){"sync", path.text, NULL});
    }
    return path;
}

Path databases_new_schema(const Bench *bench) {
    static int count;
    char schema[48], sql[96];
    snprintf(schema, sizeof schema, "bench_%d_%d", getpid(), ++count);
    snprintf(sql, sizeof sql, "CREATE SCHEMA %s", schema);
    process_run((const char *[]){"psql", "-q", "-d", bench->postgresql, "-c", sql, NULL});
    Path url;
    snprintf(url.text, sizeof url.text, "%s%coptions=-csearch_path%%3D%s", bench->postgresql,
             strchr(bench->postgresql, '?') ? '&' : '?', schema);
    return url;
}

Process databases_serve(const Bench *bench, const Path *database) {
    return process_start_server((const char *[]){bench->morpion, "serve", "--db", database->text,
                                                 "--listen", "127.0.0.1:0", "--no-rate-limit",
                                                 NULL});
}
