/* Webhooks, and the messages that wait for them. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_STORE_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"
#include "server/courier/courier.h"
#include "server/features/tournaments/store/records.h"

enum { WEBHOOK_URL_SIZE = 1025, WEBHOOK_SECRET_SIZE = 64, WEBHOOK_ADMIN = -1 };

/* The numbers of the kinds of work, which are stored. */
enum {
    WORK_WEBHOOK = 9,    /* of a webhook; its `stage` tells one attempt from the next */
    WORK_REMINDER = 10,  /* of a match, at a `ply` */
    WORK_RULINGS = 12,   /* of a tournament; its `count` rises with each ruling */
    WORK_SET_ASIDE = 16, /* of a webhook, some of whose messages are */
    WORK_INVITEES = 17,  /* of a tournament */
    /* The `cursor` of these two is the last message that is done. */
    WORK_ERASING_NAMES = 33, /* of a player who has been removed */
    WORK_RETITLING = 31,     /* of a tournament */
};

/* The numbers of both are stored. */
typedef enum {
    WEBHOOK_MATCH_INVITED,
    WEBHOOK_MATCH_ENDED,
    WEBHOOK_YOUR_TURN,
    WEBHOOK_ROUND_STARTED,
    WEBHOOK_TOURNAMENT_FINISHED,
    WEBHOOK_TOURNAMENT_CORRECTED,
    WEBHOOK_DRAW_OFFERED,
    WEBHOOK_MATCH_CORRECTED,
    WEBHOOK_TOURNAMENT_INVITED,
    WEBHOOK_EVENT_COUNT,
} WebhookEvent;
extern const char *const WEBHOOK_EVENT_NAMES[WEBHOOK_EVENT_COUNT + 1]; /* then NULL */

typedef enum { WEBHOOK_ON, WEBHOOK_OFF, WEBHOOK_REMOVED } WebhookState;

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    PlayerKey player;               /* or WEBHOOK_ADMIN */
    char token[RECORD_DIGEST_SIZE]; /* the hash of the one that made it; "" if that is not known */
    char url[WEBHOOK_URL_SIZE], secret[WEBHOOK_SECRET_SIZE];
    unsigned events; /* a bit for each */
    WebhookState state;
    int64_t suspensions; /* of its owner, so far */
    int64_t waiting, dropped;
    int64_t failures, failing_since_ms; /* of those in a row */
    int64_t created_at, delivered_at, failed_at;
    char failure[COURIER_FAILURE_SIZE];
} Webhook;

bool store_load_webhook(Store *store, int64_t key, Webhook *webhook);
/* The player's next that is not removed. */
bool store_load_next_webhook(Store *store, PlayerKey player, int64_t after_key, Webhook *webhook);
/* Gives it its key, if it has none. It leaves `waiting` as the store has it. */
void store_save_webhook(Store *store, Webhook *webhook);
/* Even one that is removed, and not yet cleared away. */
bool store_has_webhook(Store *store, PlayerKey player);
/* Once nothing waits for it. */
void store_delete_webhook(Store *store, int64_t key);

/* Lets each that has failed begin afresh, at once. */
void store_forget_failures(Store *store);

/* Who listens */

typedef struct {
    int64_t *items; /* the keys of webhooks; the caller frees it */
    size_t count;
} Listeners;

/* Each of these takes only webhooks that are on and want the event, and whose owners the gate lets
 * hear. */

/* Adds the player's that have fewer than so many messages waiting. */
void store_add_listeners(Store *store, PlayerKey player, WebhookEvent event, int64_t most_waiting,
                         Listeners *listeners);
/* Those of whoever has a part in it, and the admin's, however many messages wait. */
Listeners store_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                          WebhookEvent event);
/* Those of the invitees whose invitations stand. It then forgets all the invitees. */
Listeners store_take_invitees(Store *store, int64_t tournament, int64_t most_waiting);
void store_add_invitee(Store *store, int64_t tournament, PlayerKey player);

/* Messages */

/* It is stored once, however many webhooks it waits for. */
typedef struct {
    int64_t key;
    char id[3 * RECORD_ID_SIZE + 4]; /* with room for its recipient's */
    char *body;
    PlayerKey sender; /* if it tells of somebody's invitation or offer, which a block stops */
    /* The tournament or the match, if it tells of rulings there. These are never loaded. */
    int64_t ruled_on, corrected;
    char subject[RECORD_ID_SIZE]; /* see erasing.h; "" if it can hold no note or title */
    int64_t posted_at;
} Message;

void store_post_message(Store *store, const Message *message, const Listeners *listeners);
/* The caller frees its body. */
bool store_load_message(Store *store, int64_t key, Message *message);
/* Likewise the first after that key: of all, and of those with a subject. */
bool store_load_next_message(Store *store, int64_t after_key, Message *message);
bool store_load_next_message_about(Store *store, const char *subject, int64_t after_key,
                                   Message *message);
/* Its body, subject and date. */
void store_save_message(Store *store, const Message *message);
/* Whether any tournament has WORK_RETITLING. */
bool store_is_retitling(Store *store);
/* Takes it back, wherever it still waits. */
void store_withdraw_message(Store *store, int64_t key);
/* The same for those with that `ruled_on` or `corrected`. */
void store_withdraw_rulings(Store *store, int64_t tournament);
void store_withdraw_corrections(Store *store, int64_t match);

/* That a message waits for a webhook. */
typedef struct {
    int64_t webhook, message;
    int64_t suspensions; /* the webhook's, when it was posted */
    int64_t refusals;
    int64_t retry_ms; /* it is set aside until then; 0 while it is in line */
} Delivery;

bool store_load_oldest_delivery(Store *store, int64_t webhook, Delivery *delivery);
/* The oldest that is not set aside. */
bool store_load_next_delivery(Store *store, int64_t webhook, Delivery *delivery);
/* False if it has gone. */
bool store_find_delivery(Store *store, int64_t webhook, const Message *message, Delivery *delivery);
void store_save_delivery(Store *store, const Delivery *delivery);
/* The last takes the message with it. */
void store_remove_delivery(Store *store, const Delivery *delivery);

/* The earliest `retry_ms` of those that are set aside, or 0. */
int64_t store_next_retry_ms(Store *store, int64_t webhook);
/* Puts those whose time has come back in line. */
void store_put_back_deliveries(Store *store, int64_t webhook, int64_t now_ms);

extern const Schema WEBHOOKS_SCHEMA;

#endif
