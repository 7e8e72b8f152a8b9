/* Reading a zip or a tar, from memory into memory. Nothing here touches the disk. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_ARCHIVE_H
#define MORPION_SERVER_PROGRAMS_BUILDING_ARCHIVE_H

#include "server/programs/building/files.h"

#define ZIP_START "PK\3\4"
#define GZIP_START "\x1f\x8b"

enum {
    ARCHIVE_MOST_MB = 32,
    ARCHIVE_MOST_FILES = 1000,
    ARCHIVE_MOST_ENTRIES = 20000, /* with folders, and all that is left out */
    ARCHIVE_LONGEST_PATH = 240,
    ARCHIVE_DEEPEST_PATH = 20, /* in folders */
};

/* Adds its files, without what editors and operating systems leave among them. Any link or device,
 * or a path that leads outside, refuses it whole. False has said why in the log. */
bool archive_unpack(Span archive, size_t most_files, Files *files, Buffer *log);

#endif
