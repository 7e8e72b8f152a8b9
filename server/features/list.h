/* The features of this program. CMakeLists.txt in this folder has the list, and writes it out in C.
 */
#ifndef MORPION_SERVER_FEATURES_LIST_H
#define MORPION_SERVER_FEATURES_LIST_H

#include "server/site/feature.h"

/* It ends with NULL. */
extern const Feature *const FEATURES[];

#endif
