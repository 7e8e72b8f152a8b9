/* All that a client has missed, however long it slept. */
#include <stdlib.h>
#include <string.h>

#include "api/cursor.h"
#include "api/emit.h"
#include "db/news.h"
#include "server/features/sync/openapi.h"
#include "server/features/sync/store.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/calls/answer.h"

enum { NEWS_AT_ONCE = 100, TOURNAMENTS_AT_ONCE = 50, LARGEST_TOURNAMENTS_SIZE = 2 * 1024 * 1024 };

/* What a cursor holds. */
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

void sync_read(Call *call, Reading *reading) {
    const char *given = field_text(call->query, "cursor");
    PlayerKey player = call_player(call);
    Cursor now = {{store_last_match_news(reading->store, player),
                   store_last_tournament_news(reading->store), 0, player}},
           cursor = now;
    /* One from the future was given before a backup was restored. */
    if (given && (!cursor_parse("sync", given, &cursor) || cursor.keys[PLAYER] != player ||
                  cursor.keys[MATCH_NEWS] > now.keys[MATCH_NEWS] ||
                  cursor.keys[TOURNAMENT_NEWS] > now.keys[TOURNAMENT_NEWS])) {
        problem_field(
            &call->problem, "cursor",
            "This is not a cursor that you were given here. Leave it out to start from now.");
        return;
    }
    emit_object(&call->out, NULL);
    bool more = sync_matches(call, reading->store, cursor.keys);
    more |= sync_tournaments(call, reading, cursor.keys);
    char text[CURSOR_TEXT_SIZE];
    cursor_format("sync", &cursor, text);
    emit_text(&call->out, "next_cursor", text);
    emit_bool(&call->out, "more", more);
    emit_object_end(&call->out);
}
