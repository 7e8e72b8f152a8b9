/* Long polls and event streams, as a client sees them. */
#ifndef MORPION_TESTS_WAITING_H
#define MORPION_TESTS_WAITING_H

#include "tests/support/http.h"

/* Begins a poll for a version above `after`, as request_begin does. */
Reply *poll_begin(Client client, const char *id, int after);
/* Gives the server time to take a request that was begun, and requires that it has no answer. */
Reply *still_waiting(const Server *server, Reply *reply);

typedef struct {
    Reply *reply;
    size_t taken; /* bytes of the body */
} Events;

/* Returns once the stream's first event is in. */
Events events_open(Client client, const char *path);
/* Waits for the next event. Its fields are the result's headers, and its data is the body. */
Reply *events_next(Events *events);
/* The same, skipping pings. */
Reply *events_next_match(Events *events);
/* Requires a complete end, with no further match before it. */
void events_expect_end(Events *events);

#endif
