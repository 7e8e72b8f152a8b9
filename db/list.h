/* Arrays that grow one item at a time. */
#ifndef MORPION_DB_LIST_H
#define MORPION_DB_LIST_H

#include <string.h>

#include "common/memory.h"

/* Makes room for item number `count`, and zeroes it. The room doubles at each power of two. */
static inline void *list_grow(void *items, size_t count, size_t item_size) {
    if (!(count & (count - 1)))
        items = memory_resize(items, (count ? 2 * count : 1) * item_size);
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

/* Adds an item to a struct that has `items` and `count`, and gives its address. */
#define LIST_ADD(list)                                                                             \
    ((list)->items = list_grow((list)->items, (size_t)(list)->count, sizeof *(list)->items),       \
     &(list)->items[(list)->count++])

#endif
