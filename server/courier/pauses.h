/* How long to wait before trying a receiver again. Each pause is up to a quarter longer, by chance,
 * so that those who failed together do not return together. */
#ifndef MORPION_SERVER_COURIER_PAUSES_H
#define MORPION_SERVER_COURIER_PAUSES_H

#include "server/courier/courier.h"

/* A second, doubled so many times. */
int64_t pause_doubled_ms(int64_t doublings);
/* For a receiver that is down or busy. It doubles with each failure in a row, up to about an hour,
 * unless the receiver has asked for longer. */
int64_t pause_after_failure_ms(const Parcel *parcel, int64_t failures);

#endif
