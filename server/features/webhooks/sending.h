/* Sends messages that are signed after the Standard Webhooks specification. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_SENDING_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_SENDING_H

#include "api/problem.h"
#include "server/courier/courier.h"
#include "server/features/webhooks/store.h"

typedef struct {
    Webhook webhook;
    Message message; /* as it is sent: see message_address */
    Parcel parcel;
} Letter;

/* False if that is no list of destinations. */
bool webhooks_switch_on(const char *allowed);
bool webhooks_are_on(void);
void webhooks_stop(void);
void webhooks_free(void);

/* False sets the problem. */
bool webhooks_check_url(const char *url, Problem *problem);
void webhooks_new_secret(char secret[WEBHOOK_SECRET_SIZE]);

bool webhooks_have_room_for(const Webhook *webhook);
/* Its parcel needs only `done`. */
void webhooks_send(Letter *letter);

#endif
