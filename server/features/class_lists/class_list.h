/* The people of a class, from a list as a teacher has it. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H

#include <jansson.h>

#include "api/problem.h"
#include "api/unicode.h"

enum { CLASS_LIST_MAX_ROWS = 1024, CLASS_LIST_MAX_SIZE = 1 << 20 };

typedef struct {
    int row;                            /* as a spreadsheet numbers it */
    char *label, *external_id, *player; /* each one line, or "" */
} ClassRow;

typedef struct {
    ClassRow *rows;
    int count;
    json_t *ignored_columns; /* an object, whose keys are their headings in order */
} ClassList;

/* Adds a file's text to `text`. `charset` is NULL or "" if none is named. */
bool class_list_decode(Span file, const char *charset, Buffer *text, Problem *problem);

/* Both need class_list_free either way. No two rows have one id, or else one label and neither an
 * id nor a player. */
bool class_list_read_text(Span text, ClassList *list, Problem *problem);
/* From objects whose keys are headings, or texts that are names. */
bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem);
void class_list_free(ClassList *list);

/* Turns the problem that is set into one of that row. Returns false. */
bool class_list_blame(int row, Problem *problem);

#endif
