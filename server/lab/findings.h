/* What a study shows beyond its margins. */
#ifndef MORPION_SERVER_LAB_FINDINGS_H
#define MORPION_SERVER_LAB_FINDINGS_H

#include "server/lab/study.h"

/* Plain sentences, each ending in a newline. */
void findings_write(const Study *study, Buffer *out);

bool findings_differs_from_reference(const Study *study, const Variant *variant, Figure figure);
/* The side that a layout favoured both times, and clearly the second; or SIDE_NONE. */
Side findings_favoured_by(const Study *study, const Lopsided *layout);
/* As "veil, fate, mirror / gravity, ...". */
void findings_name_layout(const Study *study, const GameOptions *options, Buffer *out);

#endif
