/* Posts to addresses that users have chosen. A courier is one thread that waits for all its
 * receivers at once, so one that hangs holds up no other.
 *
 * Each feature that sends has its own, with its own room and destinations. So neither can crowd the
 * other out, or use a connection that only the other was allowed to open. */
#ifndef MORPION_SERVER_COURIER_COURIER_H
#define MORPION_SERVER_COURIER_COURIER_H

#include "common/buffer.h"
#include "server/courier/destinations.h"

enum {
    COURIER_TIMEOUT_MS = 20000,
    COURIER_LEASE_MS = COURIER_TIMEOUT_MS + 10000, /* for a job that sends one parcel */
    COURIER_CROWDED_PAUSE_MS = 500,                /* before asking for room again */
    COURIER_MAX_PARCELS = 256,
    COURIER_DESCRIPTORS = 4 * COURIER_MAX_PARCELS,
    COURIER_FAILURE_SIZE = 200,
};

typedef struct Courier Courier;

typedef struct Parcel Parcel;
struct Parcel {
    const char *url;
    /* Both run on the courier's thread. The first adds the headers and fills `body`, or fails. */
    bool (*pack)(Parcel *parcel);
    /* `is_tried` is false if the server is stopping. */
    void (*done)(Parcel *parcel, bool is_tried);

    /* The courier frees these two. */
    Buffer body;
    struct curl_slist *headers;

    long status;           /* the receiver's, or 0 */
    int64_t retry_after_s; /* from its Retry-After, in either form; it may be 0 or less */
    char failure[COURIER_FAILURE_SIZE]; /* "" after a 2xx. It never quotes the URL */
};

void parcel_add_header(Parcel *parcel, const char *name, const char *value);

/* The name is its thread's. The destinations must last as long as it does. */
Courier *courier_start(const char *name, const Destinations *destinations);
/* Gives up what is under way, and whatever comes later. Both take NULL. */
void courier_stop(Courier *courier);
void courier_free(Courier *courier);

/* Receivers that have yet to answer well get only part of the room, so those that hang cannot crowd
 * the others out. Each number is how many quarters of it they may fill. */
typedef enum { RECEIVER_FAILING = 2, RECEIVER_UNTRIED = 3, RECEIVER_WELL = 4 } ReceiverHealth;

bool courier_has_room(const Courier *courier, ReceiverHealth health);
void courier_send(Courier *courier, Parcel *parcel);

#endif
