/* Sends signed messages, after the Standard Webhooks specification. One thread waits for all the
 * receivers at once, so one that hangs holds up no other. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_COURIER_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_COURIER_H

#include "server/base/task.h"
#include "server/features/webhooks/destinations.h"
#include "server/features/webhooks/store.h"

enum {
    COURIER_TIMEOUT_MS = 20000,
    COURIER_MAX_PARCELS = 256,
    COURIER_DESCRIPTORS = 4 * COURIER_MAX_PARCELS
};

typedef struct Parcel Parcel;
struct Parcel {
    Webhook webhook;
    Message message; /* as it is sent: see message_address */
    /* On the courier's thread. `is_tried` is false if the server is stopping. */
    void (*done)(Parcel *parcel, bool is_tried);
    long status;           /* the receiver's, or 0 */
    int64_t retry_after_s; /* from its Retry-After, in either form; it may be 0 or less */
    char failure[WEBHOOK_FAILURE_SIZE]; /* "" after a 2xx */
};

void courier_start(const Destinations *destinations);
/* It is started only if webhooks are allowed. */
bool courier_is_on(void);
/* Gives up what is under way, and whatever comes later. */
void courier_stop(void);
void courier_free(void);

const Destinations *courier_destinations(void);
/* How many are under way. */
int courier_load(void);
void courier_send(Parcel *parcel);

void courier_new_secret(char secret[WEBHOOK_SECRET_SIZE]);

#endif
