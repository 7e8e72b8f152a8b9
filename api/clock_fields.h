/* A clock as it is asked for, and shown. */
#ifndef MORPION_API_CLOCK_FIELDS_H
#define MORPION_API_CLOCK_FIELDS_H

#include "api/fields.h"
#include "api/openapi.h"
#include "common/buffer.h"
#include "rules/clock.h"

enum { SHORTEST_CLOCK_MS = 100, LONGEST_CLOCK_MS = 14 * 24 * 3600 * 1000 };

#define CLOCK_FIELD                                                                                \
    { "clock", FIELD_GROUP, .members = CLOCK_FIELDS }

/* From the member "clock" of a body that has passed its table. Without one it is untimed. */
bool clock_fields_read(const json_t *body, ClockControl *control, Problem *problem);

/* The members that say how a timed clock is set. */
void clock_fields_emit_members(Buffer *out, const ClockControl *control);
/* The member "clock", with only those; null if it is untimed. */
void clock_fields_emit(Buffer *out, const ClockControl *control);

#endif
