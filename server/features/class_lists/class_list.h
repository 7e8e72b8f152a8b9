/* The people of a class, from a list as a teacher has it. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_CLASS_LIST_H

#include <jansson.h>

#include "server/features/class_lists/records.h"
#include "server/features/class_lists/refusal.h"

/* Adds a file's text to `text`. `charset` is NULL or "" if none is named. */
bool class_list_decode(Span file, const char *charset, Buffer *text, Problem *problem);

/* Takes the overrides from a query that has passed its checks, and outlives the list. */
bool class_list_overrule(ClassList *list, const json_t *query, Problem *problem);

/* No two rows have one id, or else one label and nothing to tell them apart. A list that is refused
 * is still read as far as it can be. */
bool class_list_read_text(Span text, ClassList *list, Problem *problem);
/* From objects whose keys are headings, or texts that are names. */
bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem);

/* For people who come from no file. Their rows count from 1, and `skip_rows` leaves some out.
 * class_list_end_adding follows the last. */
bool class_list_add(ClassList *list, const char *label, const char *external_id, const char *player,
                    const char *player_id, Problem *problem);
bool class_list_end_adding(ClassList *list, Problem *problem);

void class_list_free(ClassList *list);

#endif
