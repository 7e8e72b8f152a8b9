/* Files that the build puts inside the binary; see morpion_embed in the top CMakeLists.txt. */
#ifndef MORPION_DB_EMBEDDED_H
#define MORPION_DB_EMBEDDED_H

#include <stddef.h>

/* A table is in order of name, and ends with a file that has none. */
typedef struct {
    const char *name;
    const char *bytes; /* followed by a NUL */
    size_t size;
    const char *etag;   /* a digest of the bytes, in double quotes */
    const char *packed; /* its gzip, if the table has them */
    size_t packed_size;
} EmbeddedFile;

/* All that is under db/migrations/: see migrations.h. */
extern const EmbeddedFile MIGRATIONS[];

#endif
