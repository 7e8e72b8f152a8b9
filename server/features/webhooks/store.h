/* Webhooks, and the messages that wait for them. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_STORE_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"
#include "server/features/tournaments/store/records.h"

enum {
    WEBHOOK_URL_SIZE = 1025,
    WEBHOOK_SECRET_SIZE = 64,
    WEBHOOK_FAILURE_SIZE = 200,
    WEBHOOK_ADMIN = -1
};

/* The numbers of the kinds of work, which are stored. */
enum {
    WORK_WEBHOOK = 9,   /* of a webhook; its `stage` tells one attempt from the next */
    WORK_REMINDER = 10, /* of a match, at a `ply` */
    WORK_RULINGS = 12,  /* of a tournament; its `count` rises with each ruling */
};

/* The numbers of both are stored. */
typedef enum {
    WEBHOOK_MATCH_INVITED,
    WEBHOOK_MATCH_ENDED,
    WEBHOOK_YOUR_TURN,
    WEBHOOK_ROUND_STARTED,
    WEBHOOK_TOURNAMENT_FINISHED,
    WEBHOOK_TOURNAMENT_CORRECTED,
    WEBHOOK_EVENT_COUNT,
} WebhookEvent;
typedef enum { WEBHOOK_ON, WEBHOOK_OFF, WEBHOOK_REMOVED } WebhookState;

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    PlayerKey player; /* or WEBHOOK_ADMIN */
    char url[WEBHOOK_URL_SIZE], secret[WEBHOOK_SECRET_SIZE];
    unsigned events; /* a bit for each */
    WebhookState state;
    int64_t waiting, failures, failing_since_ms;
    int64_t created_at, delivered_at, failed_at;
    char failure[WEBHOOK_FAILURE_SIZE];
} Webhook;

bool store_load_webhook(Store *store, int64_t key, Webhook *webhook);
/* The player's next that is not removed. */
bool store_load_next_webhook(Store *store, PlayerKey player, int64_t after_key, Webhook *webhook);
/* Gives it its key, if it has none. It leaves `waiting` as the store has it. */
void store_save_webhook(Store *store, Webhook *webhook);
/* Once nothing waits for it. */
void store_delete_webhook(Store *store, int64_t key);

typedef struct {
    int64_t *items; /* their keys; the caller frees it */
    size_t count;
} Listeners;

/* Adds the player's webhooks that are on, want the event, and have fewer than so many messages
 * waiting. */
void store_add_listeners(Store *store, PlayerKey player, WebhookEvent event, int64_t most_waiting,
                         Listeners *listeners);
/* Those of its organiser, its entrants and the admin, however many messages wait. */
Listeners store_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                          WebhookEvent event);

typedef struct {
    int64_t key;
    char id[2 * RECORD_ID_SIZE + 4];
    char *body;
    int64_t ruled_on; /* the tournament, if it tells of rulings there; or 0. It is never loaded */
} Message;

/* One with `ruled_on` replaces the last of that tournament, wherever that still waits. */
void store_post_message(Store *store, const Message *message, const Listeners *listeners);
/* The oldest that waits. The caller frees its body. */
bool store_load_message(Store *store, int64_t webhook, Message *message);
/* Unless it has gone already. The last delivery takes the message with it. */
void store_remove_delivery(Store *store, int64_t webhook, const Message *message);

extern const Schema WEBHOOKS_SCHEMA;

#endif
