/* What uthash leaves to its users. */
#ifndef MORPION_COMMON_HASH_TABLE_H
#define MORPION_COMMON_HASH_TABLE_H

#include <stdlib.h>
#include <uthash.h>

/* Empties a table whose items come from malloc and own nothing. */
#define HASH_FREE_ALL(head)                                                                        \
    do {                                                                                           \
        __typeof__(head) item = (head);                                                            \
        HASH_CLEAR(hh, head);                                                                      \
        while (item) {                                                                             \
            __typeof__(head) next = item->hh.next;                                                 \
            free(item);                                                                            \
            item = next;                                                                           \
        }                                                                                          \
    } while (0)

#endif
