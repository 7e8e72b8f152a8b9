#include "server/features/tournaments/standings_view.h"

#include <stdlib.h>

#include "api/emit.h"
#include "common/memory.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/store/non_starters.h"
#include "server/features/tournaments/store/rosters.h"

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

void standings_view_add_roster(Store *store, StandingsView *view) {
    view->is_for_organisers = true;
    view->roster = store_load_roster(store, view->crosstable.record.key);
    view->non_starters = store_load_non_starters(store, &view->crosstable.record);
}

void standings_view_free(StandingsView *view) {
    free(view->non_starters.items);
    roster_entries_free(&view->roster);
    standings_free(&view->standings);
    crosstable_free(&view->crosstable);
}

int standings_row_count(const StandingsView *view) {
    return view->standings.count + view->non_starters.count;
}

StandingsRow standings_row(const StandingsView *view, int index) {
    static const Standing NOTHING = {0};
    StandingsRow row = {.standing = &NOTHING};
    if (index < view->standings.count) {
        row.standing = &view->standings.rows[index];
        row.entrant = &view->crosstable.entrants.items[row.standing->entrant];
        row.seed = row.standing->entrant + 1;
    } else {
        row.entrant = &view->non_starters.items[index - view->standings.count];
    }
    const RosterEntry *entry = roster_entries_find(&view->roster, row.entrant->person.key);
    row.label = entry ? entry->label : "";
    row.external_id = entry ? entry->external_id : "";
    return row;
}

const Standing **standings_by_entrant(const Standings *standings) {
    const Standing **rows =
        (const Standing **)memory_resize(NULL, (size_t)standings->count * sizeof(const Standing *));
    for (int i = 0; i < standings->count; i++)
        rows[standings->rows[i].entrant] = &standings->rows[i];
    return rows;
}

static const RoundShare *share_of(const StandingsRow *row, int round) {
    static const RoundShare ABSENCE = {SHARE_ABSENT, NO_ENTRANT};
    return row->seed ? &row->standing->rounds[round - 1] : &ABSENCE;
}

static void emit_share(Buffer *out, const Crosstable *crosstable, int round,
                       const RoundShare *share) {
    emit_object(out, NULL);
    emit_integer(out, "round", round);
    emit_text(out, "kind", share_kind_name(share->kind));
    emit_text(out, "opponent", crosstable_name(crosstable, share->opponent));
    emit_real(out, "points", share->points, STANDINGS_DECIMALS);
    emit_real(out, "opponent_score", share->opponent_score, STANDINGS_DECIMALS);
    emit_real(out, "buchholz", share->buchholz, STANDINGS_DECIMALS);
    emit_real(out, "sonneborn_berger", share->sonneborn_berger, STANDINGS_DECIMALS);
    emit_object_end(out);
}

static void emit_rating(Buffer *out, const char *name, const Standing *standing, double number) {
    if (standing_has_rating(standing))
        emit_real(out, name, number, STANDINGS_DECIMALS);
    else
        emit_null(out, name);
}

void standings_emit_row(Buffer *out, const StandingsView *view, int index) {
    StandingsRow row = standings_row(view, index);
    const Standing *standing = row.standing;
    emit_object(out, NULL);
    emit_positive(out, "rank", standing->rank);
    emit_text(out, "name", row.entrant->person.name);
    emit_text(out, "player_id", row.entrant->person.id);
    if (view->is_for_organisers) {
        emit_text_or_null(out, "label", row.label);
        emit_text_or_null(out, "external_id", row.external_id);
        emit_integer(out, "failures", standing->failures);
    }
    emit_positive(out, "seed", row.seed);
    emit_bool(out, "withdrawn", row.entrant->withdrawn);
    emit_bool(out, "disqualified", row.entrant->disqualified);
    emit_real(out, "points", standing->points, STANDINGS_DECIMALS);
    emit_integer(out, "played", standing->played);
    emit_integer(out, "won", standing->won);
    emit_integer(out, "drawn", standing->drawn);
    emit_integer(out, "lost", standing->lost);
    emit_real(out, "buchholz", standing->buchholz, STANDINGS_DECIMALS);
    emit_real(out, "sonneborn_berger", standing->sonneborn_berger, STANDINGS_DECIMALS);
    emit_positive(out, "round_reached", standing->round_reached);
    emit_rating(out, "rating", standing, standing->rating.rating);
    emit_rating(out, "rating_deviation", standing, standing->rating.deviation);
    if (view->detail) {
        emit_list(out, "rounds");
        for (int round = 1; round <= view->standings.round_count; round++)
            emit_share(out, &view->crosstable, round, share_of(&row, round));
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
    if (view->is_for_organisers) {
        csv_plain(csv, "label");
        csv_plain(csv, "external_id");
        csv_plain(csv, "failures");
    }
    csv_end_row(csv);
}

static void write_number_if(Csv *csv, bool is_there, double number) {
    if (is_there)
        csv_real(csv, number, STANDINGS_DECIMALS);
    else
        csv_plain(csv, NULL);
}

static void write_totals(Csv *csv, const StandingsRow *row) {
    const Standing *standing = row->standing;
    write_number_if(csv, standing->rank > 0, standing->rank);
    csv_text(csv, row->entrant->person.name);
    const double numbers[] = {standing->points,          standing->played, standing->won,
                              standing->drawn,           standing->lost,   standing->buchholz,
                              standing->sonneborn_berger};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        csv_real(csv, numbers[i], STANDINGS_DECIMALS);
    write_number_if(csv, row->seed > 0, row->seed);
    csv_bool(csv, row->entrant->withdrawn);
}

static void write_share(Csv *csv, const Crosstable *crosstable, const RoundShare *share) {
    csv_plain(csv, share_kind_name(share->kind));
    csv_text(csv,
             share->opponent == NO_ENTRANT ? "" : crosstable_name(crosstable, share->opponent));
    csv_real(csv, share->points, STANDINGS_DECIMALS);
    csv_real(csv, share->buchholz, STANDINGS_DECIMALS);
    csv_real(csv, share->sonneborn_berger, STANDINGS_DECIMALS);
}

static void end_row(Csv *csv, const StandingsView *view, const StandingsRow *row) {
    const Standing *standing = row->standing;
    csv_plain(csv, row->entrant->person.id);
    csv_bool(csv, row->entrant->disqualified);
    write_number_if(csv, standing_has_rating(standing), standing->rating.rating);
    write_number_if(csv, standing_has_rating(standing), standing->rating.deviation);
    if (view->is_for_organisers) {
        csv_text(csv, row->label);
        csv_text(csv, row->external_id);
        csv_integer(csv, standing->failures);
    }
    csv_end_row(csv);
}

void standings_write_csv(Csv *csv, const StandingsView *view) {
    int round_count = view->detail ? view->standings.round_count : 0;
    write_header(csv, view, round_count);
    for (int i = 0; i < standings_row_count(view); i++) {
        StandingsRow row = standings_row(view, i);
        write_totals(csv, &row);
        for (int round = 1; round <= round_count; round++)
            write_share(csv, &view->crosstable, share_of(&row, round));
        end_row(csv, view, &row);
    }
}
