/* Tells watchers of each committed change to a match. Whoever subscribes first and reads second
 * misses nothing. Any thread may call it. */
#ifndef MORPION_SERVER_SITE_STATE_HUB_H
#define MORPION_SERVER_SITE_STATE_HUB_H

#include "server/site/state/snapshot.h"

typedef struct Hub Hub;

typedef enum {
    TOPIC_MATCH,
    TOPIC_PLAYER, /* every match in which the player has a seat, taken or reserved */
    TOPIC_TOKENS, /* only a signal, without mail: some of the player's tokens may have ended */
    TOPIC_KIND_COUNT,
} TopicKind;

/* Starts as all zeroes but for `signal`; the rest is the hub's. */
typedef struct Watcher Watcher;
struct Watcher {
    /* There is news. It is called under the hub's lock, and not again until hub_acknowledge. */
    void (*signal)(Watcher *watcher);
    struct Topic *topic;
    Watcher *prev, *next;
    Snapshot **mailbox;
    int mail_count, mail_capacity;
    bool overflowed, signalled;
};

Hub *hub_new(void);
void hub_free(Hub *hub);

void hub_subscribe(Hub *hub, Watcher *watcher, TopicKind kind, const char *id);
/* Says whether a signal is still unacknowledged. */
bool hub_unsubscribe(Hub *hub, Watcher *watcher);

/* Says whether changes were lost, as when more matches changed than a mailbox holds. */
bool hub_acknowledge(Hub *hub, Watcher *watcher);
/* The oldest change, held for the caller; or NULL. A slow watcher skips to a match's newest. */
Snapshot *hub_take(Hub *hub, Watcher *watcher);

void hub_publish(Hub *hub, Snapshot *snapshot);
void hub_publish_ended_tokens(Hub *hub, const char *player_id);
/* Tells every watcher that it has missed changes. */
void hub_publish_loss(Hub *hub);

#endif
