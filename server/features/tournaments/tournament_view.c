#include "server/features/tournaments/tournament_view.h"

#include <limits.h>
#include <stdlib.h>

#include "api/clock_fields.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "server/features/tournaments/line_up_view.h"
#include "server/features/tournaments/queue.h"
#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tables.h"

const char *const TOURNAMENT_STATUS_NAMES[] = {"open", "running", "finished", "cancelled", NULL};

static const char *const CANCEL_REASON_NAMES[CANCEL_REASON_COUNT] = {
    [CANCEL_BY_ORGANISER] = "organiser",
    [CANCEL_BY_ADMIN] = "admin",
    [CANCEL_TOO_FEW_ENTRANTS] = "too_few_entrants",
    [CANCEL_NEVER_STARTED] = "never_started",
    [CANCEL_NO_ORGANISER] = "no_organiser",
};

/* The two flags say which kinds of entrant are named. */
static void emit_names(Buffer *out, const char *name, const Entrants *entrants, bool present,
                       bool withdrawn) {
    emit_list(out, name);
    for (int i = 0; i < entrants->count; i++)
        if (entrants->items[i].withdrawn ? withdrawn : present)
            emit_text(out, NULL, entrants->items[i].person.name);
    emit_list_end(out);
}

static void emit_settings(Buffer *out, const TournamentRecord *tournament) {
    const MatchSettings *settings = &tournament->settings;
    emit_text(out, "game", settings->game->word.id);
    game_emit_options(out, settings->game, &settings->options);
    emit_text(out, "format", tournament_format_name(tournament->format));
    clock_fields_emit(out, &settings->clock);
    emit_bool(out, "rated", settings->rated);
    emit_bool(out, "hosted", tournament->hosted);
    for (const Column *setting = TOURNAMENT_SETTINGS; setting->name; setting++) {
        int64_t value = column_integer(setting, tournament);
        const char *last_word = strrchr(setting->name, '_');
        if (last_word && strcmp(last_word, "_at") == 0)
            emit_time(out, setting->name, value);
        else
            emit_integer(out, setting->name, value);
    }
    emit_list(out, "defaults");
    if (!tournament->first_move_is_given)
        emit_text(out, NULL, "first_move_ms");
    if (!tournament->round_delay_is_given)
        emit_text(out, NULL, "round_delay_ms");
    emit_list_end(out);
    emit_integer(out, "max_entrants", tournament_max_entrants(tournament->format));
}

static void emit_winners(Buffer *out, const Crosstable *crosstable, const Standings *standings) {
    emit_list(out, "winners");
    for (int i = 0; i < standings->count; i++)
        if (standing_is_a_winner(&crosstable->value, &standings->rows[i]))
            emit_text(out, NULL, crosstable_name(crosstable, standings->rows[i].entrant));
    emit_list_end(out);
}

static const char *waiting_for(Store *store, const TournamentRecord *tournament,
                               int games_waiting) {
    static const char *const NAMES[GAMES_WAIT_COUNT] = {
        [GAMES_WAIT_FOR_ALLOWANCE] = "allowance", [GAMES_WAIT_FOR_ORGANISER] = "organiser"};
    if (tournament->overdue)
        return "entrants";
    if (tournament->status != TOURNAMENT_RUNNING)
        return NULL;
    if (tournament->games_wait || !games_waiting || tournament->paused)
        return NAMES[tournament->games_wait];
    return tournament->hosted && queue_count_places(store, tournament) ? "host" : "place";
}

static void emit_wait(Buffer *out, Store *store, const TournamentRecord *tournament) {
    int count = tournament->status == TOURNAMENT_RUNNING
                    ? store_count_waiting_games(store, tournament->key)
                    : 0;
    emit_text(out, "waiting_for", waiting_for(store, tournament, count));
    emit_integer(out, "games_waiting", count);
}

static void emit_organisers(Buffer *out, Store *store, const TournamentRecord *tournament) {
    emit_text(out, "organiser", tournament->organiser.name);
    emit_text(out, "organiser_id", tournament->organiser.id);
    Entrants others = store_load_co_organisers(store, tournament->key);
    emit_names(out, "organisers", &others, true, true);
    emit_list(out, "organiser_ids");
    for (int i = 0; i < others.count; i++)
        emit_text(out, NULL, others.items[i].person.id);
    emit_list_end(out);
    free(others.items);
}

/* `final` has standings only if it is finished. */
static void emit_whole(Buffer *out, Store *store, const StandingsView *final) {
    const TournamentRecord *tournament = &final->crosstable.record;
    const Entrants *entrants = &final->crosstable.entrants;
    Entrants guests = store_load_guests(store, tournament->key);
    Entrants resting = store_load_resting(store, tournament->key);
    Openings openings = store_load_openings(store, tournament->key);
    emit_object(out, NULL);
    emit_text(out, "id", tournament->id);
    emit_text(out, "name", tournament->name);
    emit_bool(out, "name_locked", tournament->name_locked);
    emit_bool(out, "hidden", tournament->hidden);
    emit_organisers(out, store, tournament);
    emit_settings(out, tournament);
    emit_list(out, "openings");
    for (int i = 0; i < openings.count; i++)
        moves_emit(out, NULL, openings.items[i]);
    emit_list_end(out);
    emit_text(out, "status", TOURNAMENT_STATUS_NAMES[tournament->status]);
    emit_text(out, "cancel_reason", CANCEL_REASON_NAMES[tournament->cancel_reason]);
    emit_bool(out, "paused", tournament->paused);
    emit_wait(out, store, tournament);
    emit_integer(out, "round", tournament->round);
    emit_positive(out, "rounds", tournament->rounds);
    /* Whoever withdraws before the start was never in it. */
    emit_names(out, "entrants", entrants, true, tournament->started_at);
    emit_names(out, "withdrawn", entrants, false, tournament->started_at);
    emit_names(out, "resting", &resting, true, true);
    emit_names(out, "invited", &guests, true, true);
    line_up_emit(out, store, tournament);
    emit_winners(out, &final->crosstable, &final->standings);
    emit_time(out, "next_round_at", tournament->next_round_at);
    emit_time(out, "created_at", tournament->created_at);
    emit_time(out, "started_at", tournament->started_at);
    emit_time(out, "finished_at", tournament->finished_at);
    emit_object_end(out);
    openings_free(&openings);
    free(resting.items);
    free(guests.items);
}

bool tournament_emit(Buffer *out, Store *store, const TournamentRecord *tournament,
                     Problem *problem) {
    StandingsView final = {0};
    bool is_sound = tournament->status == TOURNAMENT_FINISHED
                        ? standings_view_load(store, tournament, &final, problem)
                        : crosstable_load(store, tournament, NO_ROUNDS, &final.crosstable, problem);
    if (is_sound)
        emit_whole(out, store, &final);
    standings_view_free(&final);
    return is_sound;
}

/* From 1; or 0 if its game does not wait. */
static int place_in_queue(const WaitingGames *queue, const Pairing *pairing, int board) {
    for (int i = 0; pairing->state == PAIRING_OPEN && i < queue->count; i++)
        if (queue->items[i].round == pairing->round && queue->items[i].board == board)
            return i + 1;
    return 0;
}

/* Moves `next` past the pairing's matches. */
static void emit_pairing(Buffer *out, const Crosstable *crosstable, const Pairing *pairing,
                         int board, const PairingMatches *matches, int *next,
                         const WaitingGames *queue) {
    emit_object(out, NULL);
    emit_text(out, "x", crosstable_name(crosstable, pairing->entrants[0]));
    emit_text(out, "o", crosstable_name(crosstable, pairing->entrants[1]));
    emit_object(out, "player_ids");
    emit_text(out, "x", crosstable->entrants.items[pairing->entrants[0]].person.id);
    emit_text(out, "o", crosstable->entrants.items[pairing->entrants[1]].person.id);
    emit_object_end(out);
    int first = *next;
    emit_list(out, "matches");
    for (; *next < matches->count && matches->items[*next].round == pairing->round &&
           matches->items[*next].board == board;
         ++*next)
        emit_text(out, NULL, matches->items[*next].id);
    emit_list_end(out);
    emit_list(out, "corrected");
    for (int i = first; i < *next; i++)
        if (matches->items[i].corrected_at)
            emit_text(out, NULL, matches->items[i].id);
    emit_list_end(out);
    emit_list(out, "annulled");
    for (int i = first; i < *next; i++)
        if (matches->items[i].annulled_at)
            emit_text(out, NULL, matches->items[i].id);
    emit_list_end(out);
    emit_positive(out, "queue_position", place_in_queue(queue, pairing, board));
    emit_object(out, "points");
    emit_real(out, "x", pairing->won[0] + pairing->drawn / 2.0, 1);
    emit_real(out, "o", pairing->won[1] + pairing->drawn / 2.0, 1);
    emit_object_end(out);
    emit_bool(
        out, "finished",
        pairing_is_over(crosstable->value.format, crosstable->value.games_per_pairing, pairing));
    emit_object_end(out);
}

static void emit_byes(Buffer *out, const Crosstable *crosstable, const Pairing *round, int count,
                      bool half) {
    emit_list(out, half ? "half_byes" : "byes");
    for (const Pairing *pairing = round; pairing < round + count; pairing++)
        if (pairing->entrants[1] == NO_ENTRANT && pairing->entrants[0] != NO_ENTRANT &&
            pairing->is_half_bye == half)
            emit_text(out, NULL, crosstable_name(crosstable, pairing->entrants[0]));
    emit_list_end(out);
}

static void emit_rounds(Buffer *out, const Crosstable *crosstable, const PairingMatches *matches,
                        const WaitingGames *queue) {
    const Pairing *pairings = crosstable->value.pairings;
    int count = crosstable->value.pairing_count;
    for (int first = 0, end = 0, next_match = 0; first < count; first = end) {
        emit_object(out, NULL);
        emit_integer(out, "round", pairings[first].round);
        emit_list(out, "pairings");
        for (; end < count && pairings[end].round == pairings[first].round; end++)
            if (pairings[end].entrants[1] != NO_ENTRANT)
                emit_pairing(out, crosstable, &pairings[end], end - first, matches, &next_match,
                             queue);
        emit_list_end(out);
        emit_byes(out, crosstable, &pairings[first], end - first, false);
        emit_byes(out, crosstable, &pairings[first], end - first, true);
        emit_object_end(out);
    }
}

bool tournament_emit_rounds(Buffer *out, Store *store, const TournamentRecord *tournament,
                            Rounds rounds, Problem *problem) {
    Crosstable crosstable;
    bool is_sound = crosstable_load(store, tournament, rounds, &crosstable, problem);
    PairingMatches matches = store_load_pairing_matches(store, tournament->key, rounds);
    WaitingGames queue = store_load_waiting_games(store, tournament->key, INT_MAX);
    if (is_sound)
        emit_rounds(out, &crosstable, &matches, &queue);
    free(queue.items);
    free(matches.items);
    crosstable_free(&crosstable);
    return is_sound;
}
