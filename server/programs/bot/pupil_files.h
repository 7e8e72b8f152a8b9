/* Finding a pupil's program in the teacher's folder, and making it ready to play. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_PUPIL_FILES_H
#define MORPION_SERVER_PROGRAMS_BOT_PUPIL_FILES_H

#include <dirent.h>

#include "server/programs/building/building.h"

typedef struct {
    const char *path;
    DIR *listing;
    Builder *builder;
} ProgramFolder;

/* Of the files named as "1042", "1042.py" or "1042.tar.gz": the one that is executable, or else the
 * one that can be built. Returns its path, which the caller frees, or NULL. Adds the number of
 * files with that name to `named`. */
char *pupil_file_find(const ProgramFolder *folder, const char *name, int *named);

/* In the sandbox. An executable runs as it is, unless it is in a language of the table. It ends
 * early at a halt. */
const Build *pupil_file_build(Builder *builder, const char *path, const Bounds *bounds);

#endif
