#include "server/features/tournaments/standings_view.h"

#include "api/emit.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/store/rosters.h"

/* Tie-breaks are made of products of half points. */
enum { DECIMALS = 2 };

bool crosstable_load(Store *store, const TournamentRecord *tournament, Rounds rounds,
                     Crosstable *crosstable, Problem *problem) {
    return store_load_crosstable(store, tournament, rounds, crosstable) ||
           problem_set(problem, PROBLEM_INTERNAL, "This tournament's stored pairings are damaged.");
}

bool standings_view_load(Store *store, const TournamentRecord *tournament, StandingsView *view,
                         Problem *problem) {
    const Format *format = format_of(tournament);
    Rounds rounds = format->load_records ? NO_ROUNDS : ALL_ROUNDS;
    if (!crosstable_load(store, tournament, rounds, &view->crosstable, problem))
        return false;
    if (format->load_records)
        view->crosstable.value.climbers = format->load_records(store, &view->crosstable);
    return standings_compute(&view->crosstable.value, &view->standings) ||
           problem_set(problem, PROBLEM_OVERLOADED,
                       "The server is short of memory. Try again shortly.");
}

void standings_view_free(StandingsView *view) {
    standings_free(&view->standings);
    crosstable_free(&view->crosstable);
}

static void emit_share(Buffer *out, const Crosstable *crosstable, int round,
                       const RoundShare *share) {
    emit_object(out, NULL);
    emit_integer(out, "round", round);
    emit_text(out, "kind", share_kind_name(share->kind));
    emit_text(out, "opponent", crosstable_name(crosstable, share->opponent));
    emit_real(out, "points", share->points, DECIMALS);
    emit_real(out, "opponent_score", share->opponent_score, DECIMALS);
    emit_real(out, "buchholz", share->buchholz, DECIMALS);
    emit_real(out, "sonneborn_berger", share->sonneborn_berger, DECIMALS);
    emit_object_end(out);
}

static void emit_rating(Buffer *out, const char *name, const Standing *row, double number) {
    if (row->rating.deviation > 0)
        emit_real(out, name, number, DECIMALS);
    else
        emit_null(out, name);
}

static RosterEntry identity_of(const StandingsView *view, const Standing *row) {
    PlayerKey player = view->crosstable.entrants.items[row->entrant].person.key;
    const RosterEntry *entry = roster_entries_find(view->roster, player);
    return entry ? *entry : (RosterEntry){.label = "", .external_id = ""};
}

void standings_emit_row(Buffer *out, const StandingsView *view, int index) {
    const Crosstable *crosstable = &view->crosstable;
    const Standings *standings = &view->standings;
    const Standing *row = &standings->rows[index];
    emit_object(out, NULL);
    emit_integer(out, "rank", row->rank);
    emit_text(out, "name", crosstable_name(crosstable, row->entrant));
    emit_text(out, "player_id", crosstable->entrants.items[row->entrant].person.id);
    if (view->roster) {
        emit_text_or_null(out, "label", identity_of(view, row).label);
        emit_text_or_null(out, "external_id", identity_of(view, row).external_id);
    }
    emit_integer(out, "seed", row->entrant + 1);
    emit_bool(out, "withdrawn", crosstable->value.withdrawn[row->entrant]);
    emit_bool(out, "disqualified", row->disqualified);
    emit_real(out, "points", row->points, DECIMALS);
    emit_integer(out, "played", row->played);
    emit_integer(out, "won", row->won);
    emit_integer(out, "drawn", row->drawn);
    emit_integer(out, "lost", row->lost);
    emit_real(out, "buchholz", row->buchholz, DECIMALS);
    emit_real(out, "sonneborn_berger", row->sonneborn_berger, DECIMALS);
    emit_positive(out, "round_reached", row->round_reached);
    emit_rating(out, "rating", row, row->rating.rating);
    emit_rating(out, "rating_deviation", row, row->rating.deviation);
    if (view->detail) {
        emit_list(out, "rounds");
        for (int i = 0; i < standings->round_count; i++)
            emit_share(out, crosstable, i + 1, &row->rounds[i]);
        emit_list_end(out);
    }
    emit_object_end(out);
}

static void write_header(Csv *csv, const StandingsView *view, int round_count) {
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
    csv_plain(csv, "player_id");
    csv_plain(csv, "disqualified");
    csv_plain(csv, "rating");
    csv_plain(csv, "rating_deviation");
    if (view->roster) {
        csv_plain(csv, "label");
        csv_plain(csv, "external_id");
    }
    csv_end_row(csv);
}

static void end_row(Csv *csv, const StandingsView *view, const Standing *row) {
    csv_plain(csv, view->crosstable.entrants.items[row->entrant].person.id);
    csv_plain(csv, row->disqualified ? "true" : "false");
    const double ratings[] = {row->rating.rating, row->rating.deviation};
    for (int i = 0; i < 2; i++) {
        if (row->rating.deviation > 0)
            csv_real(csv, ratings[i], DECIMALS);
        else
            csv_plain(csv, NULL);
    }
    if (view->roster) {
        csv_text(csv, identity_of(view, row).label);
        csv_text(csv, identity_of(view, row).external_id);
    }
    csv_end_row(csv);
}

void standings_write_csv(Csv *csv, const StandingsView *view) {
    const Crosstable *crosstable = &view->crosstable;
    const Standings *standings = &view->standings;
    int round_count = view->detail ? standings->round_count : 0;
    write_header(csv, view, round_count);
    for (const Standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        csv_integer(csv, row->rank);
        csv_text(csv, crosstable_name(crosstable, row->entrant));
        const double numbers[] = {
            row->points,   row->played,           row->won,        row->drawn, row->lost,
            row->buchholz, row->sonneborn_berger, row->entrant + 1};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            csv_real(csv, numbers[i], DECIMALS);
        csv_plain(csv, crosstable->value.withdrawn[row->entrant] ? "true" : "false");
        for (const RoundShare *share = row->rounds; share < row->rounds + round_count; share++) {
            csv_plain(csv, share_kind_name(share->kind));
            csv_text(csv, share->opponent == NO_ENTRANT
                              ? ""
                              : crosstable_name(crosstable, share->opponent));
            csv_real(csv, share->points, DECIMALS);
            csv_real(csv, share->buchholz, DECIMALS);
            csv_real(csv, share->sonneborn_berger, DECIMALS);
        }
        end_row(csv, view, row);
    }
}
