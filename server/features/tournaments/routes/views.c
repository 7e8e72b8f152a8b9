/* Reading tournaments. */
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/portrait.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/routes/match_fields.h"

/* A tournament may have 3,000 names in it, so a page of them may end before its limit. */
enum { LONGEST_PAGE_SIZE = 2 * 1024 * 1024, LADDER_ROUNDS_SHOWN = 20 };

void tournaments_get(Call *call) {
    tournament_show(call, &WHOLE_TOURNAMENT);
}

/* Ladders must be asked for, since the first release's clients know only the other formats. */
static TournamentFilter read_filter(const Call *call, Store *store) {
    TournamentFilter filter = {field_game(call->query, "game"),
                               field_choice(call->query, "status", TOURNAMENT_STATUS_NAMES)};
    int format = field_choice(call->query, "format", TOURNAMENT_FORMAT_NAMES);
    filter.first_format = MAX(format, 0);
    filter.format_end = field_given(call->query, "format") ? format + 1 : FORMAT_LADDER;
    filter.player = match_fields_player(call, store, "player");
    filter.invited = match_fields_player(call, store, "invited");
    filter.organiser = match_fields_player(call, store, "organiser");
    return filter;
}

void tournaments_read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tournaments", &page))
        return;
    TournamentFilter filter = read_filter(call, reading->store);
    Cursor last = {{page.resumed ? page.after.keys[0] : INT64_MAX}};
    TournamentRecord tournament;
    bool more;
    for (size_t count = 0; (more = store_load_previous_tournament(reading->store, &filter,
                                                                  last.keys[0], &tournament)) &&
                           count < page.limit && call->out.size < LONGEST_PAGE_SIZE;
         count++) {
        if (!tournament_emit_listed(call, reading, &tournament))
            return;
        last.keys[0] = tournament.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

/* A ladder's come a few at a time, going back from the latest. A cursor is a page's last round. */
static Rounds choose_rounds(const Call *call, const TournamentRecord *tournament,
                            const Page *page) {
    int round = (int)field_integer(call->query, "round", 0);
    if (round || tournament->format != FORMAT_LADDER)
        return round ? (Rounds){round, round} : ALL_ROUNDS;
    int last = page->resumed ? (int)(page->after.keys[0] & INT32_MAX) : tournament->round;
    return (Rounds){MAX(last - LADDER_ROUNDS_SHOWN + 1, 1), last};
}

static void render_rounds(Call *call, Store *store, const TournamentRecord *tournament) {
    Page page;
    if (!page_begin(call, "rounds", &page))
        return;
    Rounds rounds = choose_rounds(call, tournament, &page);
    Crosstable crosstable;
    if (portrait_load_crosstable(store, tournament, rounds, &crosstable, &call->problem)) {
        PairingMatches matches = store_load_pairing_matches(store, tournament->key, rounds);
        tournament_emit_rounds(&call->out, &crosstable, &matches);
        page_end(call, &page,
                 rounds.first > 1 && !field_given(call->query, "round")
                     ? &(Cursor){{rounds.first - 1}}
                     : NULL);
        free(matches.items);
    }
    crosstable_free(&crosstable);
}

void tournaments_get_rounds(Call *call) {
    static const TournamentPart ROUNDS = {"rounds", render_rounds};
    tournament_show(call, &ROUNDS);
}

static bool is_paged(const Call *call) {
    return field_given(call->query, "limit") || field_given(call->query, "cursor");
}

/* A cursor is a number of rows. */
static void emit_page(Call *call, const StandingsView *view) {
    Page page;
    if (!page_begin(call, "standings", &page))
        return;
    int count = view->standings.count,
        first = (int)MIN((uint64_t)page.after.keys[0], (uint64_t)count);
    int end = is_paged(call) ? MIN(first + (int)page.limit, count) : count;
    for (int row = first; row < end; row++)
        standings_emit_row(&call->out, view, row);
    page_end(call, &page, end < count ? &(Cursor){{end}} : NULL);
}

static void render_table(Call *call, Store *store, StandingsView *view) {
    const Crosstable *crosstable = view->crosstable;
    RosterEntries roster = {0};
    if (tournament_is_run_by(call, &crosstable->record)) {
        roster = store_load_roster(store, crosstable->record.key);
        view->identities = memory_new((size_t)crosstable->entrants.count * sizeof(RosterEntry *));
        for (int i = 0; i < crosstable->entrants.count; i++)
            view->identities[i] =
                roster_entries_find(&roster, crosstable->entrants.items[i].person.key);
    }
    Csv csv = csv_for(call);
    if (csv_is_wanted(call))
        standings_write_csv(&csv, view);
    else
        emit_page(call, view);
    free(view->identities);
    roster_entries_free(&roster);
}

static void render_standings(Call *call, Store *store, const TournamentRecord *tournament) {
    Crosstable crosstable;
    StandingsView view = {&crosstable, .detail = field_bool(call->query, "detail", true)};
    if (portrait_load_standings(store, tournament, &crosstable, &view.standings, &call->problem))
        render_table(call, store, &view);
    standings_free(&view.standings);
    crosstable_free(&crosstable);
}

bool tournaments_check_standings(Call *call) {
    return !csv_is_wanted(call) || !is_paged(call) ||
           problem_field(
               &call->problem, field_given(call->query, "limit") ? "limit" : "cursor",
               "A spreadsheet has every row, and no pages. Leave out \"limit\" and \"cursor\".");
}

void tournaments_get_standings(Call *call) {
    static const TournamentPart STANDINGS = {
        "standings", render_standings, "attachment; filename=standings.csv", .is_personal = true};
    tournament_show(call, &STANDINGS);
}
