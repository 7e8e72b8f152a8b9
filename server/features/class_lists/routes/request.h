/* What every route that takes a class list does with it. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_ROUTES_REQUEST_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_ROUTES_REQUEST_H

#include "server/features/class_lists/class_list.h"
#include "server/features/class_lists/view.h"
#include "server/site/calls/call.h"

/* `then` follows once no other list is being dealt with, and must see to class_list_end_turn. */
void class_list_take_turn(Call *call, Step then);
void class_list_end_turn(void);

/* From the call's body, on a reader's thread. The list needs class_list_free either way. */
bool class_list_receive(Call *call, ClassList *list);

#endif
