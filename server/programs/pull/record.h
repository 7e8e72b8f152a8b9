/* One line of an export. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_RECORD_H
#define MORPION_SERVER_PROGRAMS_PULL_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PULL_ID_SIZE = 64 };

typedef struct {
    const char *text; /* without its line's end, and followed by a NUL */
    size_t size;
    char id[PULL_ID_SIZE];
    int64_t seq, change;
    const char *change_start, *change_end; /* of that number in `text` */
} Record;

/* False unless it looks like a record. It only finds the members above, since parsing all of it
 * would take several times as long as the download. */
bool record_read(const char *text, size_t size, Record *record);
/* The slow check that it is JSON from end to end. */
bool record_is_whole(const Record *record);

/* Of two records of one match. Their `change` does not count. */
bool records_read_alike(const Record *one, const Record *other);
/* Whether `after`, which a restored site gave, lacks a result, a correction or an annulment that
 * `before` has. A match that was under way in the backup is played to another end, and keeps its
 * id. */
bool record_was_undone(const Record *before, const Record *after);

#endif
