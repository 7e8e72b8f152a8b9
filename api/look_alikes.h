/* Letters and digits that pass for those of another script. */
#ifndef MORPION_API_LOOK_ALIKES_H
#define MORPION_API_LOOK_ALIKES_H

#include <stdint.h>

/* Stands for an upright stroke, which passes for both I and l. No name holds it. */
enum { LOOK_ALIKE_STROKE = '|' };

/* The one character that stands for all that look like this one: a Latin one, if there is any.
 * ASCII is left alone, so l, I and 1 stay apart, and so do rn and m. */
int32_t look_alike_of(int32_t character);

#endif
