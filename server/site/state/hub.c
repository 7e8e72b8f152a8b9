#include "server/site/state/hub.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <uthash.h>
#include <utlist.h>

#include "common/memory.h"

enum {
    MAIL_UNMERGED = 32, /* past this many, only the newest version of each match is kept */
    MAIL_LIMIT = 2048,
};

typedef struct Topic {
    UT_hash_handle hh;
    TopicKind kind;
    Watcher *watchers;
    char id[];
} Topic;

struct Hub {
    pthread_mutex_t lock;
    Topic *topics[TOPIC_KIND_COUNT];
};

Hub *hub_new(void) {
    Hub *hub = memory_new(sizeof *hub);
    pthread_mutex_init(&hub->lock, NULL);
    return hub;
}

void hub_free(Hub *hub) {
    pthread_mutex_destroy(&hub->lock);
    free(hub);
}

static Topic *find_topic(Hub *hub, TopicKind kind, const char *id) {
    Topic *topic;
    HASH_FIND_STR(hub->topics[kind], id, topic);
    return topic;
}

static Watcher *watchers_of(Hub *hub, TopicKind kind, const char *id) {
    Topic *topic = find_topic(hub, kind, id);
    return topic ? topic->watchers : NULL;
}

void hub_subscribe(Hub *hub, Watcher *watcher, TopicKind kind, const char *id) {
    pthread_mutex_lock(&hub->lock);
    Topic *topic = find_topic(hub, kind, id);
    if (!topic) {
        size_t length = strlen(id);
        topic = memory_new(sizeof *topic + length + 1);
        topic->kind = kind;
        memcpy(topic->id, id, length + 1);
        HASH_ADD_KEYPTR(hh, hub->topics[kind], topic->id, length, topic);
    }
    watcher->topic = topic;
    DL_APPEND(topic->watchers, watcher);
    pthread_mutex_unlock(&hub->lock);
}

bool hub_unsubscribe(Hub *hub, Watcher *watcher) {
    pthread_mutex_lock(&hub->lock);
    Topic *topic = watcher->topic;
    DL_DELETE(topic->watchers, watcher);
    if (!topic->watchers) {
        HASH_DEL(hub->topics[topic->kind], topic);
        free(topic);
    }
    pthread_mutex_unlock(&hub->lock);
    while (watcher->mail_count)
        shared_release(watcher->mailbox[--watcher->mail_count]);
    free(watcher->mailbox);
    watcher->mailbox = NULL;
    return watcher->signalled;
}

bool hub_acknowledge(Hub *hub, Watcher *watcher) {
    pthread_mutex_lock(&hub->lock);
    bool overflowed = watcher->overflowed;
    watcher->overflowed = watcher->signalled = false;
    pthread_mutex_unlock(&hub->lock);
    return overflowed;
}

Snapshot *hub_take(Hub *hub, Watcher *watcher) {
    pthread_mutex_lock(&hub->lock);
    Snapshot *snapshot = watcher->mail_count ? watcher->mailbox[0] : NULL;
    if (snapshot)
        memmove(watcher->mailbox, watcher->mailbox + 1,
                (size_t)--watcher->mail_count * sizeof(Snapshot *));
    pthread_mutex_unlock(&hub->lock);
    return snapshot;
}

static void alert(Watcher *watcher) {
    if (watcher->signalled)
        return;
    watcher->signalled = true;
    watcher->signal(watcher);
}

static void drop_versions_of(Watcher *watcher, int64_t match_key) {
    int kept = 0;
    for (int i = 0; i < watcher->mail_count; i++) {
        if (watcher->mailbox[i]->record.key == match_key)
            shared_release(watcher->mailbox[i]);
        else
            watcher->mailbox[kept++] = watcher->mailbox[i];
    }
    watcher->mail_count = kept;
}

static void deliver(Watcher *watcher, Snapshot *snapshot) {
    if (watcher->mail_count >= MAIL_UNMERGED)
        drop_versions_of(watcher, snapshot->record.key);
    if (watcher->mail_count == MAIL_LIMIT) {
        watcher->overflowed = true;
        return;
    }
    if (watcher->mail_count == watcher->mail_capacity) {
        watcher->mail_capacity = watcher->mail_capacity ? 2 * watcher->mail_capacity : 4;
        watcher->mailbox =
            memory_resize(watcher->mailbox, (size_t)watcher->mail_capacity * sizeof(Snapshot *));
    }
    watcher->mailbox[watcher->mail_count++] = shared_hold(snapshot);
}

static void deliver_to(Hub *hub, TopicKind kind, const char *id, Snapshot *snapshot) {
    for (Watcher *watcher = watchers_of(hub, kind, id); watcher; watcher = watcher->next) {
        deliver(watcher, snapshot);
        alert(watcher);
    }
}

void hub_publish(Hub *hub, Snapshot *snapshot) {
    const MatchRecord *record = &snapshot->record;
    pthread_mutex_lock(&hub->lock);
    deliver_to(hub, TOPIC_MATCH, record->id, snapshot);
    if (*snapshot->leaver_id)
        deliver_to(hub, TOPIC_PLAYER, snapshot->leaver_id, snapshot);
    for (int i = 0; i < record->match.seat_count; i++)
        deliver_to(hub, TOPIC_PLAYER,
                   match_record_person(record, record->match.seats[i].player)->id, snapshot);
    pthread_mutex_unlock(&hub->lock);
}

void hub_publish_ended_tokens(Hub *hub, const char *player_id) {
    pthread_mutex_lock(&hub->lock);
    for (Watcher *watcher = watchers_of(hub, TOPIC_TOKENS, player_id); watcher;
         watcher = watcher->next)
        alert(watcher);
    pthread_mutex_unlock(&hub->lock);
}

void hub_publish_loss(Hub *hub) {
    pthread_mutex_lock(&hub->lock);
    for (TopicKind kind = 0; kind < TOPIC_KIND_COUNT; kind++) {
        for (Topic *topic = hub->topics[kind]; topic; topic = topic->hh.next) {
            for (Watcher *watcher = topic->watchers; watcher; watcher = watcher->next) {
                watcher->overflowed = true;
                alert(watcher);
            }
        }
    }
    pthread_mutex_unlock(&hub->lock);
}
