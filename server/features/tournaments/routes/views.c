/* Reading tournaments. */
#include <sys/param.h>

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/publishing/results_page.h"
#include "server/features/tournaments/publishing/rounds_csv.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/site/calls/csv_answer.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/routes/match_fields.h"

/* A tournament may have 3,000 names in it, so a page of them may end before its limit. */
enum { LONGEST_PAGE_SIZE = 2 * 1024 * 1024 };

void tournaments_get(Call *call) {
    tournament_show(call, &WHOLE_TOURNAMENT);
}

/* The list of all tournaments has no hidden one, whoever asks. A list of somebody's own has those
 * that the caller may see. */
static FilterFlag hidden_filter(const Call *call) {
    if (field_given(call->query, "hidden"))
        return field_bool(call->query, "hidden", false) ? FILTER_YES : FILTER_NO;
    bool is_own = field_given(call->query, "player") || field_given(call->query, "organiser");
    return is_own && call->token ? FILTER_ANY : FILTER_NO;
}

/* The newest that the caller may see, from before that key. */
static bool load_previous(const Call *call, Store *store, const TournamentFilter *filter,
                          int64_t before_key, TournamentRecord *tournament) {
    for (; store_load_previous_tournament(store, filter, before_key, tournament);
         before_key = tournament->key)
        if (tournament_is_visible(call, store, tournament))
            return true;
    return false;
}

bool tournaments_check_list(Call *call) {
    return hidden_filter(call) != FILTER_YES || call->moderates ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "Only a moderator may list the hidden tournaments.");
}

void tournaments_read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tournaments", &page))
        return;
    TournamentFilter filter = {
        .hidden = hidden_filter(call),
        .game = field_game(call->query, "game"),
        .status = field_choice(call->query, "status", TOURNAMENT_STATUS_NAMES),
        .format = field_choice(call->query, "format", TOURNAMENT_FORMAT_NAMES)};
    filter.player = match_fields_player(call, reading->store, "player");
    filter.invited = match_fields_player(call, reading->store, "invited");
    filter.organiser = match_fields_player(call, reading->store, "organiser");
    Cursor last = {{page.resumed ? page.after.keys[0] : INT64_MAX}};
    TournamentRecord tournament;
    bool more;
    for (size_t count = 0;
         (more = load_previous(call, reading->store, &filter, last.keys[0], &tournament)) &&
         count < page.limit && call->out.size < LONGEST_PAGE_SIZE;
         count++) {
        if (!tournament_emit_listed(call, reading, &tournament))
            return;
        last.keys[0] = tournament.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

static bool is_paged(const Call *call) {
    return field_given(call->query, "limit") || field_given(call->query, "cursor");
}

/* Those that the query names, before any are left for another page. */
static Rounds rounds_asked_for(const Call *call) {
    int round = (int)field_integer(call->query, "round", 0);
    int before = (int)field_integer(call->query, "before", INT32_MAX);
    return round ? (Rounds){round, MIN(round, before - 1)} : (Rounds){1, before - 1};
}

/* Pages go back from the latest round, and a cursor is the last round of its page. */
static void render_rounds(Call *call, Store *store, const TournamentRecord *tournament) {
    Page page;
    if (!page_begin(call, "rounds", &page))
        return;
    Rounds rounds = rounds_asked_for(call);
    int per_page = format_of(tournament)->pace->rounds_per_page;
    bool has_pages = per_page && !field_given(call->query, "round");
    if (has_pages) {
        int last = page.resumed ? (int)(page.after.keys[0] & INT32_MAX) : tournament->round;
        rounds.last = MIN(rounds.last, last);
        rounds.first = MAX(rounds.last - per_page + 1, 1);
    }
    if (tournament_emit_rounds(&call->out, store, tournament, rounds, &call->problem))
        page_end(call, &page, has_pages && rounds.first > 1 ? &(Cursor){{rounds.first - 1}} : NULL);
}

static void render_rounds_csv(Call *call, Store *store, const TournamentRecord *tournament) {
    Csv csv = csv_for(call);
    if (is_paged(call))
        problem_field(&call->problem, "cursor",
                      "A spreadsheet takes no \"cursor\". For a ladder's earlier rounds, send its "
                      "first round as \"before\".");
    else
        rounds_write_csv(&csv, store, tournament, rounds_asked_for(call), &call->problem);
}

static Headers rounds_csv_headers(void) {
    return csv_headers("attachment; filename=rounds.csv");
}

void tournaments_get_rounds(Call *call) {
    static const TournamentPart AS_JSON = {"rounds", render_rounds};
    static const TournamentPart AS_CSV = {"rounds", render_rounds_csv, rounds_csv_headers};
    tournament_show(call, csv_is_wanted(call) ? &AS_CSV : &AS_JSON);
}

/* A cursor is a number of rows. */
static void emit_page(Call *call, const StandingsView *view) {
    Page page;
    if (!page_begin(call, "standings", &page))
        return;
    int count = standings_row_count(view),
        first = (int)MIN((uint64_t)page.after.keys[0], (uint64_t)count);
    int end = is_paged(call) ? MIN(first + (int)page.limit, count) : count;
    for (int row = first; row < end; row++)
        standings_emit_row(&call->out, view, row);
    page_end(call, &page, end < count ? &(Cursor){{end}} : NULL);
}

static void render_standings(Call *call, Store *store, const TournamentRecord *tournament) {
    StandingsView view = {.detail = field_bool(call->query, "detail", true)};
    if (standings_view_load(store, tournament, &view, &call->problem)) {
        if (tournament_is_run_by(call, tournament))
            standings_view_add_roster(store, &view);
        Csv csv = csv_for(call);
        if (csv_is_wanted(call))
            standings_write_csv(&csv, &view);
        else
            emit_page(call, &view);
    }
    standings_view_free(&view);
}

static Headers standings_csv_headers(void) {
    return csv_headers("attachment; filename=standings.csv");
}

/* It is for publishing, so the roster is never loaded, whoever asks. */
static void render_results(Call *call, Store *store, const TournamentRecord *tournament) {
    StandingsView view = {.detail = field_bool(call->query, "detail", true)};
    if (standings_view_load(store, tournament, &view, &call->problem))
        results_page_write(&call->out, &view,
                           field_is(call->query, "language", "fr") ? FRENCH : ENGLISH);
    standings_view_free(&view);
}

static Headers results_headers(void) {
    Headers headers = headers_new("text/html; charset=utf-8");
    headers_add(&headers, "Content-Security-Policy", RESULTS_PAGE_POLICY);
    headers_add(&headers, "Content-Disposition", "inline; filename=results.html");
    return headers;
}

static bool html_is_wanted(const Call *call) {
    return field_is(call->query, "format", "html");
}

bool tournaments_check_standings(Call *call) {
    return !(csv_is_wanted(call) || html_is_wanted(call)) || !is_paged(call) ||
           problem_field(&call->problem, field_given(call->query, "limit") ? "limit" : "cursor",
                         "%s has every row, and no pages. Leave out \"limit\" and \"cursor\".",
                         csv_is_wanted(call) ? "A spreadsheet" : "The HTML");
}

void tournaments_get_standings(Call *call) {
    static const TournamentPart AS_JSON = {"standings", render_standings, .is_personal = true};
    static const TournamentPart AS_CSV = {"standings", render_standings, standings_csv_headers,
                                          .is_personal = true};
    static const TournamentPart AS_HTML = {"results", render_results, results_headers};
    if (html_is_wanted(call))
        tournament_show(call, &AS_HTML);
    else
        tournament_show(call, csv_is_wanted(call) ? &AS_CSV : &AS_JSON);
}
