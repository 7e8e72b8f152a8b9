/* From the one file that was handed in to the program's files. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_UNPACKING_H
#define MORPION_SERVER_PROGRAMS_BUILDING_UNPACKING_H

#include "server/programs/building/files.h"

#define ARCHIVE_ENDINGS_TEXT ".zip, .tar.gz or .tgz"

bool unpacking_is_archive(const char *filename);
bool unpacking_begins_as_archive(Span bytes);

/* Gives an archive's files, without any folder that holds them all. False has said why. */
bool unpacking_read_archive(Span archive, Files *files, Buffer *log);

/* What the bytes are, such as "a PDF document", if they are something that is handed in by mistake
 * for source code; or NULL. */
const char *unpacking_recognise(Span bytes, const char *filename);

#endif
