/* Finding a program's answers in its output. The keeper of a sandbox uses this too. */
#ifndef MORPION_SERVER_PROGRAMS_LINE_H
#define MORPION_SERVER_PROGRAMS_LINE_H

#include <ctype.h>
#include <stdbool.h>
#include <unistd.h>

enum { PROGRAM_LINE_SIZE = 64 };

/* All zeroes has read nothing. */
typedef struct {
    char unread[512];
    size_t unread_from, unread_to, line_size;
} LineReader;

/* Keeps only the start of a line, made safe to quote. Blank lines are passed over. False if no line
 * is whole yet; the next call then needs the same `line`. */
static inline bool line_take(LineReader *reader, char line[PROGRAM_LINE_SIZE]) {
    while (reader->unread_from < reader->unread_to) {
        unsigned char c = (unsigned char)reader->unread[reader->unread_from++];
        if (c == '\n' && reader->line_size) {
            line[reader->line_size] = '\0';
            reader->line_size = 0;
            return true;
        }
        if (reader->line_size < PROGRAM_LINE_SIZE - 1 && (reader->line_size || !isspace(c)))
            line[reader->line_size++] = (char)(isspace(c) ? ' ' : isprint(c) ? c : '?');
    }
    return false;
}

/* Once line_take is false, and there is something to read. False at the end of the output. */
static inline bool line_read_more(LineReader *reader, int descriptor) {
    ssize_t size = read(descriptor, reader->unread, sizeof reader->unread);
    reader->unread_from = 0;
    reader->unread_to = size > 0 ? (size_t)size : 0;
    return size > 0;
}

#endif
