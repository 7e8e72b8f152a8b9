/* The builds on disk. They are in one folder under $TMPDIR, which only we may enter, and on which
 * we hold a lock. The system lets go of that however we die, so a folder without one is a leftover.
 *
 * A build may have left anything in its folder. So nothing here follows a link, opens a file that
 * is already there, or relies on a mode or on a path's being short. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_FOLDERS_H
#define MORPION_SERVER_PROGRAMS_BUILDING_FOLDERS_H

#include "server/programs/building/files.h"

typedef struct {
    char *path; /* absolute */
    int lock;
} Workshop;

/* Also removes the leftovers of others. False has put a sentence in `why`. */
bool workshop_open(Workshop *workshop, Buffer *why);
void workshop_close(Workshop *workshop);
/* Whether its disk has room for this much more. */
bool workshop_has_room(const Workshop *workshop, int64_t bytes);

/* Makes a new folder with these files, and gives its path, which the caller frees. NULL has left
 * nothing behind, and has set errno. */
char *folder_make(const Workshop *workshop, const Files *files, bool are_executable);
/* The bytes that it takes, or more than `most` if it is too large, too deep or unreadable. */
int64_t folder_measure(const char *path, int64_t most);
void folder_remove(const char *path);

#endif
