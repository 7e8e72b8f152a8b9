/* Copying a build's folder into its sandbox, and back. Nothing may be changing either meanwhile. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_FOLDER_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_FOLDER_H

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    mode_t mode;   /* of folders and executables. Other files get it without the right to run */
    int64_t bytes; /* how many have been copied */
    int64_t most_bytes;
} Copying;

/* Between two open folders. Only plain files and folders are copied, and no link is followed.
 * Returns 0 or an errno, which is EFBIG for too many bytes and ELOOP for too deep a tree. */
int folder_copy(int from, int to, Copying *copying);

#endif
