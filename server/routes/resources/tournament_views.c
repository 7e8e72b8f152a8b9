/* Reading tournaments. */
#include <stdlib.h>
#include <sys/param.h>

#include "api/tournament_view.h"
#include "db/tournaments.h"
#include "server/routes/calls/csv_answer.h"
#include "server/routes/calls/paging.h"
#include "server/routes/resources/tournament_showing.h"

/* A tournament may have 3,000 names in it, so a page of them may end before its limit. */
enum { LONGEST_PAGE_SIZE = 2 * 1024 * 1024 };

static void get_tournament(Call *call) {
    tournament_show(call, &WHOLE_TOURNAMENT);
}

static const Field LIST_QUERY[] = {
    {"game", FIELD_GAME},
    {"status", FIELD_CHOICE, .choices = TOURNAMENT_STATUS_NAMES},
    PAGING_FIELDS,
    {0},
};

static void read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tournaments", &page))
        return;
    TournamentFilter filter = {field_game(call->query, "game"),
                               field_choice(call->query, "status", TOURNAMENT_STATUS_NAMES)};
    Cursor last = {{page.resumed ? page.after.keys[0] : INT64_MAX}};
    TournamentRecord tournament;
    bool more;
    for (size_t count = 0; (more = store_load_previous_tournament(reading->store, &filter,
                                                                  last.keys[0], &tournament)) &&
                           count < page.limit && call->out.size < LONGEST_PAGE_SIZE;
         count++) {
        WHOLE_TOURNAMENT.render(call, reading->store, &tournament);
        last.keys[0] = tournament.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

static void get_list(Call *call) {
    call_read(call, read_list, answer_json);
}

/* It must be freed either way. */
static bool load_crosstable(Call *call, Store *store, const TournamentRecord *tournament,
                            Crosstable *crosstable) {
    return store_load_crosstable(store, tournament, crosstable) ||
           problem_set(&call->problem, PROBLEM_INTERNAL,
                       "This tournament's stored pairings are damaged.");
}

static const Field ROUNDS_QUERY[] = {{"round", FIELD_INTEGER, 1, INT16_MAX}, {0}};

static void render_rounds(Call *call, Store *store, const TournamentRecord *tournament) {
    int round = (int)field_integer(call->query, "round", 0);
    Crosstable crosstable;
    if (load_crosstable(call, store, tournament, &crosstable)) {
        PairingMatches matches = store_load_pairing_matches(store, tournament->key, round);
        tournament_emit_rounds(&call->out, &crosstable, &matches, round);
        free(matches.items);
    }
    crosstable_free(&crosstable);
}

static void get_rounds(Call *call) {
    static const TournamentPart ROUNDS = {"rounds", render_rounds, ROUNDS_QUERY};
    tournament_show(call, &ROUNDS);
}

static const char *const STANDINGS_FORMATS[] = {"json", "csv", NULL};
static const Field STANDINGS_QUERY[] = {
    {"format", FIELD_CHOICE, .choices = STANDINGS_FORMATS},
    DELIMITER_FIELD,
    PAGING_FIELDS,
    {"detail", FIELD_BOOL},
    {0},
};

static bool is_paged(const Call *call) {
    return field_given(call->query, "limit") || field_given(call->query, "cursor");
}

/* A cursor is a number of rows. */
static void emit_page(Call *call, const Crosstable *crosstable, const Standings *standings,
                      bool detail) {
    Page page;
    if (!page_begin(call, "standings", &page))
        return;
    int first = (int)MIN((uint64_t)page.after.keys[0], (uint64_t)standings->count);
    int end = is_paged(call) ? MIN(first + (int)page.limit, standings->count) : standings->count;
    for (int row = first; row < end; row++)
        standings_emit_row(&call->out, crosstable, standings, row, detail);
    page_end(call, &page, end < standings->count ? &(Cursor){{end}} : NULL);
}

static void render_table(Call *call, const Crosstable *crosstable) {
    Standings standings;
    if (!standings_compute(&crosstable->value, &standings)) {
        problem_set(&call->problem, PROBLEM_OVERLOADED,
                    "The server is short of memory. Try again shortly.");
        return;
    }
    bool detail = field_bool(call->query, "detail", true);
    Csv csv = csv_for(call);
    if (csv_is_wanted(call))
        standings_write_csv(&csv, crosstable, &standings, detail);
    else
        emit_page(call, crosstable, &standings, detail);
    standings_free(&standings);
}

static void render_standings(Call *call, Store *store, const TournamentRecord *tournament) {
    Crosstable crosstable;
    if (load_crosstable(call, store, tournament, &crosstable))
        render_table(call, &crosstable);
    crosstable_free(&crosstable);
}

static void get_standings(Call *call) {
    static const TournamentPart STANDINGS = {"standings", render_standings, STANDINGS_QUERY,
                                             "attachment; filename=standings.csv"};
    if (csv_is_wanted(call) && is_paged(call)) {
        problem_field(
            &call->problem, field_given(call->query, "limit") ? "limit" : "cursor",
            "A spreadsheet has every row, and no pages. Leave out \"limit\" and \"cursor\".");
        answer_problem(call);
    } else {
        tournament_show(call, &STANDINGS);
    }
}

const Route TOURNAMENT_VIEW_ROUTES[] = {
    {"GET", "/v1/tournaments", get_list, .query = LIST_QUERY},
    {"GET", "/v1/tournaments/{id}", get_tournament},
    {"GET", "/v1/tournaments/{id}/rounds", get_rounds, .query = ROUNDS_QUERY},
    {"GET", "/v1/tournaments/{id}/standings", get_standings, .query = STANDINGS_QUERY},
    {0},
};
