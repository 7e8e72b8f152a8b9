#include "api/tournament_view.h"

#include "api/emit.h"
#include "api/game_view.h"
#include "api/match_view.h"

const char *const TOURNAMENT_FORMAT_NAMES[] = {"round_robin", "swiss", "knockout", NULL};
const char *const TOURNAMENT_STATUS_NAMES[] = {"open", "running", "finished", "cancelled", NULL};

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
    emit_text(out, "format", TOURNAMENT_FORMAT_NAMES[tournament->format]);
    emit_object(out, "clock");
    match_emit_clock_control(out, &settings->clock);
    emit_object_end(out);
    emit_bool(out, "rated", settings->rated);
    emit_integer(out, "games_per_pairing", tournament->games_per_pairing);
    emit_integer(out, "first_move_ms", tournament->first_move_ms);
    emit_integer(out, "round_delay_ms", tournament->round_delay_ms);
    emit_integer(out, "max_entrants", tournament_max_entrants(tournament->format));
}

void tournament_emit(Buffer *out, const TournamentRecord *tournament, const Entrants *entrants,
                     const Entrants *guests) {
    emit_object(out, NULL);
    emit_text(out, "id", tournament->id);
    emit_text(out, "name", tournament->name);
    emit_text(out, "organiser", tournament->organiser.name);
    emit_settings(out, tournament);
    emit_text(out, "status", TOURNAMENT_STATUS_NAMES[tournament->status]);
    emit_integer(out, "round", tournament->round);
    emit_positive(out, "rounds", tournament->rounds);
    /* Whoever withdraws before the start was never in it. */
    emit_names(out, "entrants", entrants, true, tournament->started_at);
    emit_names(out, "withdrawn", entrants, false, tournament->started_at);
    emit_names(out, "invited", guests, true, true);
    emit_time(out, "next_round_at", tournament->next_round_at);
    emit_time(out, "created_at", tournament->created_at);
    emit_time(out, "started_at", tournament->started_at);
    emit_time(out, "finished_at", tournament->finished_at);
    emit_object_end(out);
}

static const char *name_of(const Crosstable *crosstable, int entrant) {
    return entrant == NO_ENTRANT ? NULL : crosstable->entrants.items[entrant].person.name;
}

/* Moves `next` past the pairing's matches. */
static void emit_pairing(Buffer *out, const Crosstable *crosstable, const Pairing *pairing,
                         int board, const PairingMatches *matches, int *next) {
    emit_object(out, NULL);
    emit_text(out, "x", name_of(crosstable, pairing->entrants[0]));
    emit_text(out, "o", name_of(crosstable, pairing->entrants[1]));
    emit_list(out, "matches");
    for (; *next < matches->count && matches->items[*next].round == pairing->round &&
           matches->items[*next].board == board;
         ++*next)
        emit_text(out, NULL, matches->items[*next].id);
    emit_list_end(out);
    emit_object(out, "points");
    emit_real(out, "x", pairing->won[0] + pairing->drawn / 2.0, 1);
    emit_real(out, "o", pairing->won[1] + pairing->drawn / 2.0, 1);
    emit_object_end(out);
    emit_bool(
        out, "finished",
        pairing_is_over(crosstable->value.format, crosstable->value.games_per_pairing, pairing));
    emit_object_end(out);
}

void tournament_emit_rounds(Buffer *out, const Crosstable *crosstable,
                            const PairingMatches *matches, int round) {
    const Pairing *pairings = crosstable->value.pairings;
    int count = crosstable->value.pairing_count;
    for (; count && pairings->round < round; count--)
        pairings++;
    while (round && count && pairings[count - 1].round > round)
        count--;
    emit_object(out, NULL);
    emit_list(out, "items");
    for (int first = 0, end = 0, next_match = 0; first < count; first = end) {
        emit_object(out, NULL);
        emit_integer(out, "round", pairings[first].round);
        emit_list(out, "pairings");
        for (; end < count && pairings[end].round == pairings[first].round; end++)
            if (pairings[end].entrants[1] != NO_ENTRANT)
                emit_pairing(out, crosstable, &pairings[end], end - first, matches, &next_match);
        emit_list_end(out);
        emit_list(out, "byes");
        for (int i = first; i < end; i++)
            if (pairings[i].entrants[1] == NO_ENTRANT)
                emit_text(out, NULL, name_of(crosstable, pairings[i].entrants[0]));
        emit_list_end(out);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_null(out, "next_cursor");
    emit_object_end(out);
}

/* Tie-breaks are made of products of half points. */
enum { DECIMALS = 2 };

static void emit_share(Buffer *out, const Crosstable *crosstable, int round,
                       const RoundShare *share) {
    emit_object(out, NULL);
    emit_integer(out, "round", round);
    emit_text(out, "kind", share_kind_name(share->kind));
    emit_text(out, "opponent", name_of(crosstable, share->opponent));
    emit_real(out, "points", share->points, DECIMALS);
    emit_real(out, "opponent_score", share->opponent_score, DECIMALS);
    emit_real(out, "buchholz", share->buchholz, DECIMALS);
    emit_real(out, "sonneborn_berger", share->sonneborn_berger, DECIMALS);
    emit_object_end(out);
}

void standings_emit_row(Buffer *out, const Crosstable *crosstable, const Standings *standings,
                        int index, bool detail) {
    const Standing *row = &standings->rows[index];
    emit_object(out, NULL);
    emit_integer(out, "rank", row->rank);
    emit_text(out, "name", name_of(crosstable, row->entrant));
    emit_integer(out, "seed", row->entrant + 1);
    emit_bool(out, "withdrawn", crosstable->value.withdrawn[row->entrant]);
    emit_real(out, "points", row->points, DECIMALS);
    emit_integer(out, "played", row->played);
    emit_integer(out, "won", row->won);
    emit_integer(out, "drawn", row->drawn);
    emit_integer(out, "lost", row->lost);
    emit_real(out, "buchholz", row->buchholz, DECIMALS);
    emit_real(out, "sonneborn_berger", row->sonneborn_berger, DECIMALS);
    emit_positive(out, "round_reached", row->round_reached);
    if (detail) {
        emit_list(out, "rounds");
        for (int i = 0; i < standings->round_count; i++)
            emit_share(out, crosstable, i + 1, &row->rounds[i]);
        emit_list_end(out);
    }
    emit_object_end(out);
}

static void write_header(Csv *csv, int round_count) {
    static const char *const SHARES[] = {"kind",     "opponent",         "points",
                                         "buchholz", "sonneborn_berger", NULL};
    csv_begin(csv,
              "rank,name,points,played,won,drawn,lost,buchholz,sonneborn_berger,seed,withdrawn");
    for (int round = 1; round <= round_count; round++) {
        for (const char *const *share = SHARES; *share; share++) {
            csv_plain(csv, "round_");
            buffer_format(csv->out, "%d_%s", round, *share);
        }
    }
    csv_end_row(csv);
}

void standings_write_csv(Csv *csv, const Crosstable *crosstable, const Standings *standings,
                         bool detail) {
    int round_count = detail ? standings->round_count : 0;
    write_header(csv, round_count);
    for (const Standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        csv_integer(csv, row->rank);
        csv_text(csv, name_of(crosstable, row->entrant));
        const double numbers[] = {
            row->points,   row->played,           row->won,        row->drawn, row->lost,
            row->buchholz, row->sonneborn_berger, row->entrant + 1};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            csv_real(csv, numbers[i], DECIMALS);
        csv_plain(csv, crosstable->value.withdrawn[row->entrant] ? "true" : "false");
        for (const RoundShare *share = row->rounds; share < row->rounds + round_count; share++) {
            csv_plain(csv, share_kind_name(share->kind));
            csv_text(csv,
                     share->opponent == NO_ENTRANT ? "" : name_of(crosstable, share->opponent));
            csv_real(csv, share->points, DECIMALS);
            csv_real(csv, share->buchholz, DECIMALS);
            csv_real(csv, share->sonneborn_berger, DECIMALS);
        }
        csv_end_row(csv);
    }
}
