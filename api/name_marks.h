/* What a name may hold besides letters and digits, in the forms in which keyboards type it. */
#ifndef MORPION_API_NAME_MARKS_H
#define MORPION_API_NAME_MARKS_H

#include <stdbool.h>
#include <stdint.h>

/* The plain form of a space or a punctuation mark that names may hold; otherwise 0. */
int32_t name_mark_plain(int32_t character);

/* The joiner and the non-joiner, which Persian and Indic scripts need after some letters. */
bool name_mark_is_joiner(int32_t character);

/* Invisible characters that come along when a name is copied, and are no part of it. */
bool name_mark_is_stray(int32_t character);

#endif
