#include "server/features/tournaments/publishing/rounds_csv.h"

#include <stdlib.h>

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/store/latest_rounds.h"

/* Anybody may ask for each version of a busy ladder, so this bounds what that costs. */
enum { GAMES_IN_A_PAGE = 5000 };

typedef struct {
    Csv *csv;
    const Crosstable *crosstable;
    const Standing **standings; /* by entrant */
    PairingMatches matches;
    int next_match;
} RoundsWriter;

static void write_empty_cells(Csv *csv, int count) {
    for (int i = 0; i < count; i++)
        csv_plain(csv, NULL);
}

/* What it is worth is the standings' to say: that depends on the format, and on a cancellation. */
static void write_bye(const RoundsWriter *writer, const Pairing *bye) {
    Csv *csv = writer->csv;
    const Person *person = &writer->crosstable->entrants.items[bye->entrants[0]].person;
    const RoundShare *share = &writer->standings[bye->entrants[0]]->rounds[bye->round - 1];
    csv_integer(csv, bye->round);
    write_empty_cells(csv, 1);
    csv_plain(csv, share_kind_name(share->kind));
    csv_text(csv, person->name);
    write_empty_cells(csv, 1);
    csv_real(csv, share->points, 1);
    write_empty_cells(csv, 1);
    csv_bool(csv, true);
    csv_plain(csv, person->id);
    write_empty_cells(csv, 4);
    csv_end_row(csv);
}

typedef enum { ALL_GAMES, CORRECTED_GAMES, ANNULLED_GAMES } WhichGames;

/* One cell, with spaces between the ids. */
static void write_ids(Csv *csv, const PairingMatch *matches, int count, WhichGames which) {
    csv_plain(csv, NULL);
    const char *space = "";
    for (int i = 0; i < count; i++) {
        if ((which == CORRECTED_GAMES && !matches[i].corrected_at) ||
            (which == ANNULLED_GAMES && !matches[i].annulled_at))
            continue;
        buffer_format(csv->out, "%s%s", space, matches[i].id);
        space = " ";
    }
}

static void write_matches(RoundsWriter *writer, int round, int board) {
    const PairingMatches *matches = &writer->matches;
    int first = writer->next_match, end = first;
    while (end < matches->count && matches->items[end].round == round &&
           matches->items[end].board == board)
        end++;
    writer->next_match = end;
    const PairingMatch *own = end > first ? &matches->items[first] : NULL;
    write_ids(writer->csv, own, end - first, ALL_GAMES);
    write_ids(writer->csv, own, end - first, CORRECTED_GAMES);
    write_ids(writer->csv, own, end - first, ANNULLED_GAMES);
}

static void write_pairing(RoundsWriter *writer, const Pairing *pairing, int board) {
    Csv *csv = writer->csv;
    const Crosstable *crosstable = writer->crosstable;
    csv_integer(csv, pairing->round);
    csv_integer(csv, board + 1);
    csv_plain(csv, "pairing");
    for (int place = 0; place < 2; place++)
        csv_text(csv, crosstable_name(crosstable, pairing->entrants[place]));
    for (int place = 0; place < 2; place++)
        csv_real(csv, pairing->won[place] + pairing->drawn / 2.0, 1);
    csv_bool(csv, pairing_is_over(crosstable->value.format, crosstable->value.games_per_pairing,
                                  pairing));
    for (int place = 0; place < 2; place++)
        csv_plain(csv, crosstable->entrants.items[pairing->entrants[place]].person.id);
    write_matches(writer, pairing->round, board);
    csv_end_row(csv);
}

static void write_rows(RoundsWriter *writer) {
    const Tournament *tournament = &writer->crosstable->value;
    csv_begin(writer->csv, "round,board,kind,x,o,x_points,o_points,finished,x_player_id,"
                           "o_player_id,matches,corrected,annulled");
    csv_end_row(writer->csv);
    for (int i = 0, board = 0; i < tournament->pairing_count; i++, board++) {
        const Pairing *pairing = &tournament->pairings[i];
        board = i > 0 && pairing[-1].round == pairing->round ? board : 0;
        if (pairing->entrants[1] != NO_ENTRANT)
            write_pairing(writer, pairing, board);
        else if (pairing->entrants[0] != NO_ENTRANT && tournament_has_rounds(tournament->format))
            write_bye(writer, pairing);
    }
}

bool rounds_write_csv(Csv *csv, Store *store, const TournamentRecord *tournament, Rounds rounds,
                      Problem *problem) {
    if (format_of(tournament)->pace->rounds_per_page)
        rounds = store_find_latest_rounds(store, tournament->key, rounds,
                                          GAMES_IN_A_PAGE / tournament->games_per_pairing);
    StandingsView view = {0};
    Crosstable crosstable;
    bool is_sound = crosstable_load(store, tournament, rounds, &crosstable, problem) &&
                    standings_view_load(store, tournament, &view, problem);
    if (is_sound) {
        RoundsWriter writer = {csv, &crosstable, standings_by_entrant(&view.standings),
                               store_load_pairing_matches(store, tournament->key, rounds)};
        write_rows(&writer);
        free(writer.matches.items);
        free((void *)writer.standings);
    }
    standings_view_free(&view);
    crosstable_free(&crosstable);
    return is_sound;
}
