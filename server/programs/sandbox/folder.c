#include "server/programs/sandbox/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST = 64, SAFELY = O_NOFOLLOW | O_CLOEXEC };

static int copy_folder(int from, int to, Copying *copying, int depth);

static int copy_bytes(int from, int to, off_t size) {
    for (ssize_t sent; (sent = sendfile(to, from, NULL, (size_t)size)) != 0;)
        if (sent < 0)
            return errno == EFBIG ? ENOSPC : errno;
    return 0;
}

static int copy_entry(int from, int to, const char *name, Copying *copying, int depth) {
    struct stat entry;
    if (fstatat(from, name, &entry, AT_SYMLINK_NOFOLLOW) != 0)
        return errno;
    bool is_folder = S_ISDIR(entry.st_mode);
    if (!is_folder && !S_ISREG(entry.st_mode))
        return 0;
    /* Holes and hard links take no room where they are, but would in the copy. */
    off_t size = is_folder ? 0 : entry.st_size;
    if (size > copying->most_bytes - copying->bytes)
        return EFBIG;
    copying->bytes += size;
    if (is_folder && mkdirat(to, name, S_IRWXU) != 0 && errno != EEXIST)
        return errno;
    int source = openat(from, name, O_RDONLY | SAFELY);
    if (source < 0)
        return errno;
    int target = openat(to, name, (is_folder ? O_DIRECTORY : O_WRONLY | O_CREAT | O_TRUNC) | SAFELY,
                        S_IRUSR | S_IWUSR);
    mode_t mode = copying->mode & (is_folder || entry.st_mode & S_IXUSR ? 0777 : 0666);
    int failure = target < 0 || fchmod(target, mode) != 0 ? errno
                  : is_folder ? copy_folder(source, target, copying, depth + 1)
                              : copy_bytes(source, target, size);
    /* Python's compiled files are good only beside a source of the same date. */
    if (!failure)
        futimens(target, (struct timespec[]){entry.st_atim, entry.st_mtim});
    close(source);
    if (target >= 0)
        close(target);
    return failure;
}

static int copy_folder(int from, int to, Copying *copying, int depth) {
    if (depth > DEEPEST)
        return ELOOP;
    int listed = openat(from, ".", O_DIRECTORY | SAFELY); /* a listing owns its descriptor */
    DIR *listing = listed < 0 ? NULL : fdopendir(listed);
    if (!listing)
        return errno;
    int failure = 0;
    for (const struct dirent *entry; !failure && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            failure = copy_entry(from, to, entry->d_name, copying, depth);
    closedir(listing);
    return failure;
}

int folder_copy(int from, int to, Copying *copying) {
    return copy_folder(from, to, copying, 0);
}
