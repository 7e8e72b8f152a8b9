/* All that a client has missed, however long it slept. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/cursor.h"
#include "api/emit.h"
#include "db/news.h"
#include "db/restores.h"
#include "server/features/sync/openapi.h"
#include "server/features/sync/store.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/calls/answer.h"

enum { NEWS_AT_ONCE = 100, TOURNAMENTS_AT_ONCE = 50, LARGEST_TOURNAMENTS_SIZE = 2 * 1024 * 1024 };

/* What a place holds. */
enum { MATCH_NEWS, TOURNAMENT_NEWS, UNFINISHED_TOURNAMENT, PLAYER };

/* From this transaction and not the cache, which may lag behind the cursor that is given out. */
static void emit_matches(Call *call, Store *store, const MatchList *list) {
    for (const MatchPlace *place = list->items; place < list->items + list->count; place++) {
        const MatchPlace *earlier = list->items; /* one that is listed twice is sent once */
        while (strcmp(earlier->id, place->id) != 0)
            earlier++;
        Snapshot *match = earlier == place ? snapshot_load(store, place->id, &(Problem){0}) : NULL;
        store_forgive_damage(store);
        if (match)
            call_emit_match(call, &call->out, match);
        shared_release(match);
    }
}

/* Each returns whether more are left. */
static bool sync_matches(Call *call, Store *store, int64_t *place) {
    MatchList list = {0};
    store_list_unfinished(store, call_player(call), &list);
    size_t unfinished = list.count;
    store_list_match_news(store, call_player(call), place[MATCH_NEWS], NEWS_AT_ONCE, &list);
    if (list.count > unfinished)
        place[MATCH_NEWS] = list.items[list.count - 1].key;
    emit_list(&call->out, "matches");
    emit_matches(call, store, &list);
    emit_list_end(&call->out);
    free(list.items);
    return list.count - unfinished == NEWS_AT_ONCE;
}

static bool sync_tournaments(Call *call, Reading *reading, int64_t *place) {
    Store *store = reading->store;
    PlayerKey player = call_player(call);
    int64_t *unfinished = &place[UNFINISHED_TOURNAMENT];
    emit_list(&call->out, "tournaments");
    size_t size_limit = call->out.size + LARGEST_TOURNAMENTS_SIZE;
    bool has_news = true, is_left = true;
    for (int count = 0; is_left && count < TOURNAMENTS_AT_ONCE && call->out.size < size_limit;
         count++) {
        /* First those with news, and then those that are unfinished. */
        int64_t key =
            has_news ? store_next_tournament_news(store, player, &place[TOURNAMENT_NEWS]) : 0;
        has_news = key != 0;
        if (!has_news)
            key = *unfinished = store_next_unfinished_tournament(store, player, *unfinished);
        TournamentRecord tournament;
        is_left = key && store_load_tournament(store, key, &tournament);
        if (is_left && (!has_news || tournament.status > TOURNAMENT_RUNNING))
            is_left = tournament_emit_listed(call, reading, &tournament);
    }
    emit_list_end(&call->out);
    return is_left;
}

/* A client's cursor is two, joined by a dot: its place, and the Moment at which it was given. One
 * from version 0.2.0 has only the first, so it may be from any time before the first restore. */
static bool parse_cursor(const char *given, Cursor *place, Moment *moment) {
    char first[CURSOR_TEXT_SIZE];
    const char *dot = strchrnul(given, '.');
    Cursor second = {{0, INT64_MAX}};
    snprintf(first, sizeof first, "%.*s", (int)(dot - given), given);
    if (!cursor_parse("sync", first, place) || (*dot && !cursor_parse("moment", dot + 1, &second)))
        return false;
    *moment = (Moment){second.keys[0], second.keys[1], second.keys[2]};
    return true;
}

static void emit_cursor(Buffer *out, const Cursor *place, Moment moment) {
    char text[2 * CURSOR_TEXT_SIZE];
    cursor_format("sync", place, text);
    char *second = stpcpy(strchr(text, '\0'), ".");
    cursor_format("moment", &(Cursor){{moment.restore, moment.clock_ms, moment.at}}, second);
    emit_text(out, "next_cursor", text);
}

/* From the present place back to the one that the client has sent. */
static bool go_back_to(Call *call, Store *store, const char *given, Cursor *place) {
    Cursor now = *place;
    Moment moment;
    if (!parse_cursor(given, place, &moment) || place->keys[PLAYER] != now.keys[PLAYER])
        return problem_field(
            &call->problem, "cursor",
            "This is not a cursor that you were given here. Leave it out to start from now.");
    /* A place in the future shows a restore that the store could not notice. */
    if (store_is_undone(store, moment) || place->keys[MATCH_NEWS] > now.keys[MATCH_NEWS] ||
        place->keys[TOURNAMENT_NEWS] > now.keys[TOURNAMENT_NEWS])
        return problem_set(
            &call->problem, PROBLEM_SITE_RESTORED,
            "This site was restored from a backup, which may have undone some of "
            "what you were told. Forget it, leave the cursor out, and start afresh.");
    return true;
}

void sync_read(Call *call, Reading *reading) {
    Store *store = reading->store;
    const char *given = field_text(call->query, "cursor");
    PlayerKey player = call_player(call);
    Cursor place = {
        {store_last_match_news(store, player), store_last_tournament_news(store), 0, player}};
    if (given && !go_back_to(call, store, given, &place))
        return;
    emit_object(&call->out, NULL);
    bool more = sync_matches(call, store, place.keys);
    more |= sync_tournaments(call, reading, place.keys);
    emit_cursor(&call->out, &place, store_present_moment(store));
    emit_bool(&call->out, "more", more);
    emit_object_end(&call->out);
}
