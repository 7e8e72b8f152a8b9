/* RFC 3339 times, as milliseconds since 1970. */
#ifndef MORPION_API_TIMES_H
#define MORPION_API_TIMES_H

#include <stdbool.h>
#include <stdint.h>

enum { TIME_TEXT_SIZE = 25 };

/* In UTC, with milliseconds. */
void time_format(int64_t time_ms, char text[TIME_TEXT_SIZE]);

/* Takes any offset (its "+" may have become a space in a query), or none for UTC. The seconds, or
 * the whole time of day, may be left out. Fractions of a millisecond round up, which keeps both
 * `since` and `until` exact. */
bool time_parse(const char *text, int64_t *time_ms);

#endif
