#include "server/features/reports/routes/evidence.h"

#include <stdlib.h>

#include "api/emit.h"
#include "db/players.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/players/routes/account_steps.h"

/* Of each kind of match, on either side of the moment of the report. */
enum { TRIED_BEFORE = 1000, FOUND_BEFORE = 10, TRIED_AFTER = 200, FOUND_AFTER = 5 };

/* The search starts from the report and not from now. So nobody can push a match out of the
 * evidence by playing others while the report waits. */
static void search_both_ways(Store *store, PastSearch search, MatchList *list) {
    PastSearch after = search;
    after.is_forwards = true;
    after.most_tried = TRIED_AFTER;
    after.most_found = FOUND_AFTER;
    store_search_past(store, &after, list);
    search.most_tried = TRIED_BEFORE;
    search.most_found = FOUND_BEFORE;
    store_search_past(store, &search, list);
}

static MatchList list_matches_of_player(Store *store, const Report *report) {
    PlayerKey reporter = report->reporter, suspect = report->player;
    MatchList list = {0};
    store_list_games_between(store, reporter, suspect, FOUND_AFTER, &list);
    search_both_ways(
        store, (PastSearch){PAST_WITH_SUSPECT, reporter, suspect, report->reporter_news}, &list);
    search_both_ways(store, (PastSearch){PAST_WON_RATED, suspect, suspect, report->player_news},
                     &list);
    search_both_ways(store, (PastSearch){PAST_WITH_NOTE, suspect, suspect, report->player_news},
                     &list);
    return list;
}

static bool is_listed_earlier(const MatchList *list, size_t place) {
    for (size_t i = 0; i < place; i++)
        if (strcmp(list->items[i].id, list->items[place].id) == 0)
            return true;
    return false;
}

/* NULL for one that is damaged, which must not keep a moderator from the rest. */
static Snapshot *load_match(Store *store, const char *id) {
    Snapshot *match = snapshot_load(store, id, &(Problem){0});
    store_forgive_damage(store);
    return match;
}

static void emit_matches_of_player(Call *call, Store *store, const Report *report) {
    MatchList list = list_matches_of_player(store, report);
    for (size_t i = 0; i < list.count; i++) {
        Snapshot *match = is_listed_earlier(&list, i) ? NULL : load_match(store, list.items[i].id);
        if (match)
            call_emit_match(call, &call->out, match);
        shared_release(match);
    }
    free(list.items);
}

static void emit_player(Call *call, Store *store, PlayerKey key) {
    PlayerRecord player;
    if (store_load_player(store, key, &player))
        account_emit(call, store, &player, false, NULL);
}

static void emit_organisers(Call *call, Store *store, const TournamentRecord *tournament) {
    emit_player(call, store, tournament->organiser.key);
    for (int i = 0; i < tournament->co_organiser_count; i++)
        emit_player(call, store, tournament->co_organisers[i]);
}

void evidence_emit(Call *call, Reading *reading, const Report *report) {
    Store *store = reading->store;
    Snapshot *match = report->match ? load_match(store, report->match_id) : NULL;
    int64_t tournament_key = match ? match->record.tournament : report->tournament;
    TournamentRecord tournament;
    bool has_tournament =
        tournament_key && store_load_tournament(store, tournament_key, &tournament);
    emit_object(&call->out, "evidence");

    emit_list(&call->out, "players");
    if (report->player)
        emit_player(call, store, report->player);
    for (int i = 0; match && i < match->record.person_count; i++)
        emit_player(call, store, match->record.people[i].key);
    if (report->tournament && has_tournament)
        emit_organisers(call, store, &tournament);
    emit_list_end(&call->out);

    emit_list(&call->out, "matches");
    if (report->player)
        emit_matches_of_player(call, store, report);
    if (match)
        call_emit_match(call, &call->out, match);
    emit_list_end(&call->out);

    emit_name(&call->out, "tournament");
    if (has_tournament)
        tournament_emit_listed(call, reading, &tournament);
    else
        emit_null(&call->out, NULL);
    emit_object_end(&call->out);
    shared_release(match);
}
