/* A place in a list, as opaque URL-safe text. */
#ifndef MORPION_API_CURSOR_H
#define MORPION_API_CURSOR_H

#include <stdbool.h>
#include <stdint.h>

enum { CURSOR_KEYS = 4, CURSOR_TEXT_SIZE = 64 };

typedef struct {
    int64_t keys[CURSOR_KEYS]; /* their meaning belongs to the list */
} Cursor;

/* `list` names the kind of list, so that one list's cursor is refused by another. */
void cursor_format(const char *list, const Cursor *cursor, char text[CURSOR_TEXT_SIZE]);
/* False for anything that cursor_format did not write for this kind of list. */
bool cursor_parse(const char *list, const char *text, Cursor *cursor);

#endif
