/* Handing one message to a browser's push service (RFC 8030), as the site that it subscribed to
 * (RFC 8292). */
#ifndef MORPION_SERVER_FEATURES_PUSH_POSTING_H
#define MORPION_SERVER_FEATURES_PUSH_POSTING_H

#include "db/store.h"
#include "server/courier/courier.h"
#include "server/features/push/store.h"

/* From the values of --public-url and --push-allow. False says which is wrong. */
bool push_start(const char *public_url, const char *allowed, char error[STORE_ERROR_SIZE]);
bool push_is_on(void);
void push_stop(void);
void push_free(void);

/* Without a slash at its end. */
const char *push_public_url(void);
const Destinations *push_destinations(void);

typedef struct {
    Subscription subscription;
    KeyPair site_key;
    Buffer message;
    char topic[RECORD_ID_SIZE]; /* of those with one topic, the service keeps only the latest */
    int64_t life_ms;            /* the service drops it if the browser stays away for so long */
    bool is_urgent;             /* it may wake a phone that is saving its battery */
    Parcel parcel;
} Post;

bool push_has_room_for(const Subscription *subscription);
/* Its parcel needs only `done`. The courier's thread encrypts and signs it. */
void push_send(Post *post);

#endif
