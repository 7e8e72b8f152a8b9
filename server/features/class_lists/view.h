/* Saying how a list was read. Both write members of an object that the caller opens and closes. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_VIEW_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_VIEW_H

#include "server/features/class_lists/class_list.h"

/* `columns`, `ignored_columns` and `skipped`. */
void class_list_emit_reading(Buffer *out, const ClassList *list);

/* The rest of a preview, but for its problem. The list may have been refused at any point. */
void class_list_emit_table(Buffer *out, const ClassList *list);

#endif
