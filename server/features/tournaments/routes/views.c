/* Reading tournaments. */
#include <sys/param.h>

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/routes/match_fields.h"

/* A tournament may have 3,000 names in it, so a page of them may end before its limit. */
enum { LONGEST_PAGE_SIZE = 2 * 1024 * 1024 };

void tournaments_get(Call *call) {
    tournament_show(call, &WHOLE_TOURNAMENT);
}

void tournaments_read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tournaments", &page))
        return;
    TournamentFilter filter = {
        .game = field_game(call->query, "game"),
        .status = field_choice(call->query, "status", TOURNAMENT_STATUS_NAMES),
        .format = field_choice(call->query, "format", TOURNAMENT_FORMAT_NAMES)};
    filter.player = match_fields_player(call, reading->store, "player");
    filter.invited = match_fields_player(call, reading->store, "invited");
    filter.organiser = match_fields_player(call, reading->store, "organiser");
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

/* Pages go back from the latest round, and a cursor is the last round of its page. */
static Rounds choose_rounds(const Call *call, const TournamentRecord *tournament,
                            const Page *page) {
    int round = (int)field_integer(call->query, "round", 0);
    int per_page = format_of(tournament)->pace->rounds_per_page;
    if (round || !per_page)
        return round ? (Rounds){round, round} : ALL_ROUNDS;
    int last = page->resumed ? (int)(page->after.keys[0] & INT32_MAX) : tournament->round;
    return (Rounds){MAX(last - per_page + 1, 1), last};
}

static void render_rounds(Call *call, Store *store, const TournamentRecord *tournament) {
    Page page;
    if (!page_begin(call, "rounds", &page))
        return;
    Rounds rounds = choose_rounds(call, tournament, &page);
    bool has_more = rounds.first > 1 && !field_given(call->query, "round");
    if (tournament_emit_rounds(&call->out, store, tournament, rounds, &call->problem))
        page_end(call, &page, has_more ? &(Cursor){{rounds.first - 1}} : NULL);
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

static void render_standings(Call *call, Store *store, const TournamentRecord *tournament) {
    StandingsView view = {.detail = field_bool(call->query, "detail", true)};
    RosterEntries roster = {0};
    if (tournament_is_run_by(call, tournament)) {
        roster = store_load_roster(store, tournament->key);
        view.roster = &roster;
    }
    if (standings_view_load(store, tournament, &view, &call->problem)) {
        Csv csv = csv_for(call);
        if (csv_is_wanted(call))
            standings_write_csv(&csv, &view);
        else
            emit_page(call, &view);
    }
    standings_view_free(&view);
    roster_entries_free(&roster);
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
