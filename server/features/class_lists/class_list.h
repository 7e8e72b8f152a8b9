/* The people of a class, from a list as a teacher has it. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H

#include <jansson.h>

#include "api/charset.h"
#include "server/features/class_lists/overrides.h"

enum { CLASS_LIST_MAX_ROWS = 1024, CLASS_LIST_MAX_SIZE = 1 << 20 };

typedef struct {
    int row;                                        /* as a spreadsheet numbers it */
    char *label, *external_id, *player, *player_id; /* each one line, or "" */
} ClassRow;

/* What a list was read from. */
typedef struct {
    bool is_wanted; /* set beforehand, to keep the next two */
    Buffer bytes;   /* as they were sent */
    Buffer text;    /* in UTF-8, without a byte-order mark */
    Charset charset;
    size_t mark_size; /* of the byte-order mark that the bytes begin with, or 0 */
} ClassFile;

/* It starts as all zeroes, and needs class_list_free whatever fails. */
typedef struct {
    ClassRow *rows;
    int count;

    Overrides overrides;
    ClassFile file;
    bool is_json;
    char delimiter;
    int heading_row; /* 0 if there is none */
    int last_row;
    json_t *ignored_columns; /* an object, whose keys are their headings in order */
} ClassList;

/* Adds a file's text to `text`. `charset` is NULL or "" if none is named. */
bool class_list_decode(Span file, const char *charset, Buffer *text, Problem *problem);

/* Takes the overrides from a query that has passed its checks, and outlives the list. */
bool class_list_overrule(ClassList *list, const json_t *query, Problem *problem);

/* No two rows have one id, or else one label and neither an
 * id nor a player. */
bool class_list_read_text(Span text, ClassList *list, Problem *problem);
/* From objects whose keys are headings, or texts that are names. */
bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem);

/* For people who come from no file. Their rows count from 1, and `skip_rows` leaves some out.
 * class_list_end_adding follows the last. */
bool class_list_add(ClassList *list, const char *label, const char *external_id, const char *player,
                    const char *player_id, Problem *problem);
bool class_list_end_adding(ClassList *list, Problem *problem);

void class_list_free(ClassList *list);

/* Turns the problem that is set into one of that row. Returns false. */
bool class_list_blame(int row, Problem *problem);

#endif
