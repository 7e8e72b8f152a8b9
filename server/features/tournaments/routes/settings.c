#include "server/features/tournaments/routes/settings.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "api/opening.h"
#include "server/features/tournaments/store/openings.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/site/matches/routes/match_fields.h"

enum { DEFAULT_FIRST_MOVE_MS = 60000, LADDER_DELAY_MS = 10000 };

static const int64_t YEAR_MS = 366 * 24 * 3600 * 1000L;

const char *tournament_settings_find_fixed(const Call *call) {
    for (const Field *field = call->route->body; field->name; field++)
        if (field_given(call->body, field->name) && strcmp(field->name, "name") != 0 &&
            strcmp(field->name, "invited") != 0)
            return field->name;
    return NULL;
}

bool tournament_settings_read_name(Call *call, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "name");
    if (!match_fields_one_line(call, "name", "A tournament's name"))
        return false;
    if (name)
        snprintf(tournament->name, sizeof tournament->name, "%s", name);
    return true;
}

/* What belongs to one format goes with it. */
static void read_format(const json_t *body, TournamentRecord *tournament) {
    int format = field_choice(body, "format", TOURNAMENT_FORMAT_NAMES);
    if (format < 0 || (tournament->key && format == (int)tournament->format))
        return;
    tournament->format = (TournamentFormat)format;
    tournament->rounds = 0;
    tournament->ends_at = 0;
    if (format == FORMAT_LADDER && !tournament->round_delay_ms)
        tournament->round_delay_ms = LADDER_DELAY_MS;
}

static void read_numbers(const json_t *body, TournamentRecord *tournament) {
    if (!tournament->key)
        *tournament =
            (TournamentRecord){.games_per_pairing = 1, .first_move_ms = DEFAULT_FIRST_MOVE_MS};
    read_format(body, tournament);
    tournament->rounds = (int)field_integer(body, "rounds", tournament->rounds);
    tournament->games_per_pairing =
        (int)field_integer(body, "games_per_pairing", tournament->games_per_pairing);
    tournament->first_move_ms = field_integer(body, "first_move_ms", tournament->first_move_ms);
    tournament->round_delay_ms = field_integer(body, "round_delay_ms", tournament->round_delay_ms);
    tournament->opening_plies = (int)field_integer(
        body, "opening_plies", field_list_size(body, "openings") ? 0 : tournament->opening_plies);
    tournament->starts_at = field_integer(
        body, "starts_at", field_given(body, "starts_at") ? 0 : tournament->starts_at);
    tournament->ends_at = field_integer(body, "ends_at", tournament->ends_at);
}

static bool check_format(Call *call, const TournamentRecord *tournament) {
    if (!clock_is_timed(&tournament->settings.clock))
        return problem_field(&call->problem, "clock",
                             "A tournament needs a \"clock\", such as {\"per_move_ms\": 5000}, so "
                             "that nobody can stall a round.");
    if ((tournament->format == FORMAT_LADDER) !=
        (tournament->ends_at || field_given(call->body, "ends_at")))
        return problem_field(
            &call->problem, "ends_at",
            tournament->format == FORMAT_LADDER
                ? "A ladder needs the time that it \"ends_at\"."
                : "Only a ladder takes \"ends_at\": this format ends with its last round.");
    return (tournament->format == FORMAT_SWISS) == (tournament->rounds > 0) ||
           problem_field(&call->problem, "rounds",
                         tournament->rounds
                             ? "Only a Swiss takes \"rounds\": here the entrants decide it."
                             : "A Swiss needs its number of \"rounds\".");
}

static bool allows_openings(Call *call, const TournamentRecord *tournament) {
    if (tournament->opening_plies)
        return problem_field(
            &call->problem, "openings",
            "Send either \"openings\" that you choose, or \"opening_plies\" for drawn ones.");
    return !tournament->settings.rated ||
           problem_field(
               &call->problem, "rated",
               "Chosen \"openings\" cannot be rated. Drawn ones, with \"opening_plies\", can.");
}

/* Those that it has are checked again, since its layout may have changed. Drawn ones replace them.
 */
static json_t *lines_of(const Call *call, const TournamentPlan *plan) {
    if (field_given(call->body, "openings") || plan->record.opening_plies)
        return json_incref(json_object_get(call->body, "openings"));
    json_t *lines = json_array();
    for (int i = 0; i < plan->openings.count; i++) {
        json_t *line = json_array();
        char move[GAME_MOVE_TEXT_SIZE];
        for (const char *moves = plan->openings.items[i]; match_next_move_text(&moves, move);)
            json_array_append_new(line, json_string(move));
        json_array_append_new(lines, line);
    }
    return lines;
}

static bool read_openings(Call *call, TournamentPlan *plan) {
    json_t *lines = lines_of(call, plan);
    openings_free(&plan->openings);
    bool is_good =
        !json_array_size(lines) || (allows_openings(call, &plan->record) &&
                                    openings_read(&plan->record.settings, lines, &plan->openings,
                                                  &plan->refused, &call->problem));
    json_decref(lines);
    return is_good;
}

bool tournament_settings_read(Call *call, TournamentPlan *plan) {
    TournamentRecord *tournament = &plan->record;
    read_numbers(call->body, tournament);
    return tournament_settings_read_name(call, tournament) &&
           match_fields_settings(call, &tournament->settings) && check_format(call, tournament) &&
           read_openings(call, plan);
}

bool tournament_settings_check_dates(Call *call, const TournamentRecord *tournament,
                                     int64_t now_at) {
    int64_t starts_at = field_integer(call->body, "starts_at", now_at + 1),
            first_at = MAX(tournament->starts_at, now_at);
    if (starts_at <= now_at || starts_at > now_at + YEAR_MS)
        return problem_field(&call->problem, "starts_at",
                             "\"starts_at\" must be in the future, and within a year. A time "
                             "without an offset is in UTC.");
    return tournament->format != FORMAT_LADDER ||
           (tournament->ends_at > first_at && tournament->ends_at <= first_at + YEAR_MS) ||
           problem_field(&call->problem, "ends_at",
                         "\"ends_at\" must be after the start, and within a year of it. A time "
                         "without an offset is in UTC.");
}
