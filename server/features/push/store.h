/* The site's key, subscriptions, and the notices that wait for them. */
#ifndef MORPION_SERVER_FEATURES_PUSH_STORE_H
#define MORPION_SERVER_FEATURES_PUSH_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "server/features/push/crypto.h"

/* The numbers of the kinds of work, which are stored. */
enum {
    WORK_PUSH = 27,          /* of a subscription; its `stage` tells one attempt from the next */
    WORK_ROUND_WARNING = 28, /* of a tournament; its `cursor` is how many entrants are done */
};

/* False until one has been added. */
bool store_load_push_key(Store *store, KeyPair *pair);
void store_add_push_key(Store *store, const KeyPair *pair);

/* Subscriptions */

enum { LONGEST_ENDPOINT = 2048, MAX_SUBSCRIPTIONS = 8 };

/* The numbers are stored. */
typedef enum { PUSH_ENGLISH, PUSH_FRENCH, PUSH_LANGUAGE_COUNT } PushLanguage;

typedef struct {
    int64_t key;
    PlayerKey player;
    char token[RECORD_DIGEST_SIZE]; /* its hash */
    char endpoint[LONGEST_ENDPOINT + 1];
    BrowserKeys keys;
    PushLanguage language;
    int64_t failures;   /* of those in a row */
    int64_t resumes_ms; /* on the play clock: after a failure, nothing is sent before */
} Subscription;

bool store_load_subscription(Store *store, int64_t key, Subscription *subscription);
bool store_find_subscription(Store *store, const char *token_hash, Subscription *subscription);
/* Gives it its key, if it has none. */
void store_save_subscription(Store *store, Subscription *subscription);
/* Its notices go with it. */
void store_remove_subscription(Store *store, int64_t key);
/* The key of the one with that endpoint, or 0. */
int64_t store_find_endpoint(Store *store, const char *endpoint);

typedef struct {
    int64_t keys[MAX_SUBSCRIPTIONS]; /* the oldest first */
    int count;
} Subscriptions;

Subscriptions store_list_subscriptions(Store *store, PlayerKey player);

/* Notices */

/* The numbers are stored. Those that are due at the same moment are sent in this order. */
typedef enum {
    /* The subject of these is a tournament. */
    NOTICE_TOURNAMENT_INVITATION,
    NOTICE_ROUND,
    /* And of these, a match. */
    NOTICE_INVITATION,
    NOTICE_ACCEPTED,
    NOTICE_BEGUN,
    NOTICE_TURN,
    NOTICE_DRAW_OFFER,
    NOTICE_LOW_CLOCK,
    NOTICE_ENDED,
    NOTICE_KIND_COUNT,
} NoticeKind;

typedef struct {
    int64_t subscription, subject;
    NoticeKind kind;
    int64_t due_ms;
} Notice;

/* In place of any of its kind about its subject. */
void store_save_notice(Store *store, const Notice *notice);
/* Brings the subscription's work forward to that time, unless an attempt is under way. */
void store_wake_subscription(Store *store, int64_t subscription, int64_t due_ms);
/* The one that is due first. */
bool store_load_next_notice(Store *store, int64_t subscription, Notice *notice);
/* Unless it has been replaced. */
void store_remove_notice(Store *store, const Notice *notice);
void store_remove_match_notices(Store *store, int64_t subscription, int64_t match);
/* Those that only say that a match has begun or ended. */
void store_remove_news_notices(Store *store, int64_t subscription);
/* Of all subscriptions, but for warnings of low clocks. It forgets their failures too. */
void store_clear_push_backlog(Store *store);

/* Makes all work of that kind due at once. */
void store_wake_round_warnings(Store *store);
/* For a guest of the tournament: whether they have yet to answer, and may still be asked. */
bool store_guest_is_awaited(Store *store, int64_t tournament, PlayerKey player);

extern const Schema PUSH_SCHEMA;

#endif
