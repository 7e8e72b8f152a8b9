/* The former names of likenesses.h, which tests/db/plans.c still uses. */
#include "db/likenesses.h"

#define store_find_outline store_find_likeness
#define store_remove_outlines store_remove_likenesses
