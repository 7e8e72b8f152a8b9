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

/* Migration N is the Nth file, and takes a database from format N - 1 to format N. */
extern const EmbeddedFile SQLITE_MIGRATIONS[], POSTGRESQL_MIGRATIONS[];

static inline int embedded_count(const EmbeddedFile *files) {
    int count = 0;
    while (files[count].name)
        count++;
    return count;
}

#endif
