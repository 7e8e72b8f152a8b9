#include "server/features/tournaments/routes/feed.h"

#include <stdlib.h>
#include <sys/param.h>
#include <uthash.h>
#include <utlist.h>

#include "common/memory.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/parts.h"

/* The cache spares a replay. But it may be a moment ahead of this read, or behind it. */
static Snapshot *load_board(Reading *reading, const MatchPlace *place) {
    Snapshot *match = reading_listed_match(reading, place);
    if (!match || match->record.match.status == MATCH_ACTIVE)
        return match;
    shared_release(match);
    match = snapshot_load(reading->store, place->id, &(Problem){0});
    store_forgive_damage(reading->store);
    return match;
}

static Snapshots read_boards(Reading *reading, const TournamentRecord *tournament, int count) {
    MatchFilter filter = {.statuses = 1U << MATCH_ACTIVE,
                          .tournament = tournament->key,
                          .since_at = INT64_MIN,
                          .until_at = INT64_MAX};
    MatchList list = {0};
    store_list_matches(reading->store, &filter, NULL, (size_t)count, &list);
    Snapshots boards = {memory_new(list.count * sizeof(Snapshot *))};
    for (size_t i = 0; i < list.count; i++)
        if ((boards.items[boards.count] = load_board(reading, &list.items[i])))
            boards.count++;
    free(list.items);
    return boards;
}

TournamentLook tournament_look(Call *call, Reading *reading, const TournamentRecord *tournament,
                               int boards) {
    TournamentLook look = {
        .read_us = reading->began_us, .boards_asked = boards, .is_hidden = tournament->hidden};
    look.view = tournament_view(call, reading, &WHOLE_TOURNAMENT, tournament);
    if (boards)
        look.boards = read_boards(reading, tournament, boards);
    if (look.is_hidden)
        look.insiders = store_load_insiders(reading->store, tournament->key);
    return look;
}

bool tournament_look_is_for(const TournamentLook *look, const Call *call) {
    return !look->is_hidden || call->is_admin ||
           player_keys_have(&look->insiders, call_player(call));
}

void tournament_look_free(TournamentLook *look) {
    shared_release(look->view);
    snapshots_free(&look->boards);
    free(look->insiders.items);
    *look = (TournamentLook){0};
}

/* The state of a call of its own, which has no request: any subscriber's may end at any time. */
typedef struct Feed {
    UT_hash_handle hh;
    Call *call;
    Subscriber *subscribers;
    TournamentLook last;
    bool has_failed, is_reading;
    int boards;          /* the most that a subscriber has wanted */
    TournamentLook next; /* the reader's, while it is reading */
} Feed;

/* By the tournament's id. A loop is a thread, so each has its own and needs no lock. */
static _Thread_local Feed *feeds;

static void clear_feed(Call *call) {
    tournament_look_free(&CALL_STATE(call, Feed)->last);
}

static void close_if_unused(Feed *feed) {
    if (feed->subscribers || feed->is_reading)
        return;
    HASH_DEL(feeds, feed);
    http_timer_stop(feed->call->loop, &feed->call->timer);
    http_loop_release(feed->call->loop);
    call_free(feed->call);
}

/* It reads for nobody in particular, so each stream must ask whether a look is for it. */
static void read_next(Call *call, Reading *reading) {
    Feed *feed = CALL_STATE(call, Feed);
    TournamentRecord tournament;
    if (store_find_tournament(reading->store, call->parameters[0], &tournament))
        feed->next = tournament_look(call, reading, &tournament, feed->next.boards_asked);
    else
        problem_set_storage(&call->problem);
}

static void begin_look(Call *call);

static void end_look(Call *call) {
    Feed *feed = CALL_STATE(call, Feed);
    tournament_look_free(&feed->last);
    feed->last = feed->next;
    feed->is_reading = false;
    feed->has_failed = call->problem.code;
    call->problem = (Problem){0};
    for (Subscriber *subscriber = feed->subscribers; subscriber; subscriber = subscriber->next)
        subscriber->on_look(subscriber->call);
    call_later(call, FEED_PERIOD_MS, begin_look);
    close_if_unused(feed);
}

static void begin_look(Call *call) {
    Feed *feed = CALL_STATE(call, Feed);
    feed->is_reading = true;
    feed->next = (TournamentLook){.boards_asked = feed->boards};
    call_read(call, read_next, end_look);
}

static Feed *open_feed(const Call *first) {
    Call *call = call_new(first->service, first->exchange, end_look);
    call->exchange = NULL;
    call->route = first->route;
    memcpy(call->parameters[0], first->parameters[0], CALL_PARAMETER_SIZE);
    /* An owner of its own in the readers' queue, so that no subscriber's requests delay it. */
    call->address_owner = (uintptr_t)call;
    Feed *feed = CALL_NEW_STATE(call, Feed, clear_feed);
    feed->call = call;
    HASH_ADD_KEYPTR(hh, feeds, call->parameters[0], strlen(call->parameters[0]), feed);
    http_loop_hold(call->loop);
    call_later(call, FEED_PERIOD_MS, begin_look);
    return feed;
}

void feed_subscribe(Subscriber *subscriber) {
    Feed *feed;
    HASH_FIND_STR(feeds, subscriber->call->parameters[0], feed);
    if (!feed)
        feed = open_feed(subscriber->call);
    feed->boards = MAX(feed->boards, subscriber->boards);
    subscriber->feed = feed;
    DL_APPEND(feed->subscribers, subscriber);
}

void feed_unsubscribe(Subscriber *subscriber) {
    Feed *feed = subscriber->feed;
    DL_DELETE(feed->subscribers, subscriber);
    subscriber->feed = NULL;
    close_if_unused(feed);
}

const TournamentLook *feed_last_look(const Subscriber *subscriber) {
    return subscriber->feed->has_failed ? NULL : &subscriber->feed->last;
}
