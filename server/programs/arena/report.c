#include "server/programs/arena/report.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "common/memory.h"
#include "server/programs/log_tail.h"

enum {
    FAILURES_TOLD = 10,
    SPRT_LINE_GAMES = 200,
    FIRST_LOOK_FOR_REPEATS = 20,
    LOSSES_PRINTED = 20
};

static const char *const VERDICTS[] = {
    [SPRT_UNDECIDED] = "undecided", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};

void report_trouble(const char *format, ...) {
    va_list values;
    va_start(values, format);
    flockfile(stderr);
    workers_clear_progress();
    fputs("arena: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(values);
}

void report_failure(const Contest *contest, const Bout *bout) {
    if (!*bout->failure)
        return;
    if (bout->ending == BOUT_TROUBLE) {
        report_trouble("game %s could not be played: %s", bout->record.id, bout->failure);
        return;
    }
    Side side = side_other(bout->record.match.winner);
    const Player *loser = bout->players[side];
    if (bout->is_hopeless)
        report_trouble("%s %s", loser->name, bout->failure);
    else if (contest->sheets[loser->number].forfeits <= FAILURES_TOLD)
        report_trouble("game %s: %s %s", bout->record.id, loser->name, bout->failure);
    else
        return;
    char *tail = log_tail(bout->logs[side] ? bout->logs[side] : "", "");
    fputs(tail, stderr);
    free(tail);
}

static void warn_of_repeats(const Contest *contest) {
    if (seen_too_often(contest->distinct, contest->games))
        report_trouble("warning: only %ld of %ld games are distinct, and margins rest on those. "
                       "Players that repeat themselves need %s.",
                       contest->distinct, contest->games,
                       contest->openings.count ? "more --openings" : "a longer --opening");
}

void report_progress(const Contest *contest, Workers *workers) {
    /* A long run is warned early, while it is still cheap to begin again. */
    if (contest->games == FIRST_LOOK_FOR_REPEATS &&
        workers->planned >= 10L * FIRST_LOOK_FOR_REPEATS)
        warn_of_repeats(contest);
    /* A test mostly ends long before a tenth of its games, so its log gets more lines. */
    if (!workers_progress_is_due(workers) &&
        !(contest->has_sprt && contest->games % SPRT_LINE_GAMES == 0))
        return;
    const Sheet *first = contest->sheets;
    Buffer more = {0};
    buffer_format(&more, ": +%ld =%ld -%ld, %5.1f%%", first->wins, first->draws, first->losses,
                  100 * pairs_score(&first->pairs));
    if (contest->has_sprt)
        buffer_format(&more, ", LLR %.2f of +/-%.2f", contest_sprt_ratio(contest), sprt_bound());
    workers_tell_progress(workers, more.data);
    buffer_free(&more);
}

static void print_score(const Contest *contest, int player) {
    const Sheet *sheet = &contest->sheets[player];
    Pairs evidence = sheet_evidence(sheet);
    printf("%s against %s: %.1f%% +/- %.1f over %ld games (%ld wins, %ld draws, %ld losses)\n",
           contest->players[player].name,
           contest->player_count == 2 ? contest->players[!player].name : "the others",
           100 * pairs_score(&sheet->pairs), 100 * pairs_margin(&evidence), sheet_games(sheet),
           sheet->wins, sheet->draws, sheet->losses);
}

static void print_effort(const char *name, const Sheet *sheet) {
    const Effort *effort = &sheet->effort;
    printf("%s: %.2f ms a move, longest %.2f ms", name,
           effort->moves ? effort->total_ms / (double)effort->moves : 0, effort->longest_ms);
    if (effort->nodes)
        printf(", %.1f million nodes a second", (double)effort->nodes / sheet->searched_ms / 1e3);
    printf("\n");
}

static void print_strength(const Contest *contest, int player) {
    const Sheet *sheet = &contest->sheets[player];
    Pairs evidence = sheet_evidence(sheet);
    double lead = pairs_score(&evidence) - 0.5;
    printf("%s: Elo %+.0f +/- %.0f, %s\n", contest->players[player].name, pairs_elo(&sheet->pairs),
           pairs_elo_margin(&evidence),
           fabs(lead) <= pairs_margin(&evidence) ? "no difference shown"
           : lead > 0                            ? "stronger"
                                                 : "weaker");
}

static void print_sprt(const Contest *contest) {
    static const char *const MEANINGS[] = {[SPRT_UNDECIDED] = "it needs more games",
                                           [SPRT_H0] = "the lower Elo fits better",
                                           [SPRT_H1] = "the higher Elo fits better"};
    double ratio = contest_sprt_ratio(contest);
    printf("SPRT of %g against %g Elo: %s, %s (LLR %.2f of +/-%.2f)\n", contest->hypotheses.elo0,
           contest->hypotheses.elo1, VERDICTS[sprt_verdict(ratio)], MEANINGS[sprt_verdict(ratio)],
           ratio, sprt_bound());
}

static void print_losses(const Contest *contest) {
    const Links *losses = &contest->losses;
    printf("%s lost %s\n", contest->players[contest_followed(contest)].name,
           losses->count ? "these:" : "no game");
    for (long i = 0; i < losses->count && i < LOSSES_PRINTED; i++)
        printf("  game %ld, as %s: %s\n", losses->items[i].game, side_name(losses->items[i].side),
               losses->items[i].url);
    if (losses->count > LOSSES_PRINTED)
        printf("  and %ld more, which --json lists too\n", losses->count - LOSSES_PRINTED);
}

static int compare_scores(const void *left, const void *right, void *sheets) {
    int a = *(const int *)left, b = *(const int *)right;
    double lead =
        pairs_score(&((Sheet *)sheets)[a].pairs) - pairs_score(&((Sheet *)sheets)[b].pairs);
    return lead == 0 ? a - b : lead > 0 ? -1 : 1;
}

/* Of two players only the first is scored, and of more the best comes first. */
static void print_text(const Contest *contest) {
    double games = (double)contest->games;
    int scored = contest->player_count == 2 ? 1 : contest->player_count;
    int *order = memory_new((size_t)scored * sizeof *order);
    for (int i = 0; i < scored; i++)
        order[i] = i;
    qsort_r(order, (size_t)scored, sizeof *order, compare_scores, contest->sheets);
    for (int i = 0; i < scored; i++)
        print_score(contest, order[i]);
    if (contest->forfeits)
        printf("%ld of the games were forfeited by a program\n", contest->forfeits);
    for (int i = 0; i < contest->player_count; i++)
        print_effort(contest->players[i].name, &contest->sheets[i]);
    printf("length: %.1f plies, longest %ld; %.1f%% reach a move limit\n",
           (double)contest->plies / games, contest->most_plies,
           100 * (double)contest->move_limits / games);
    printf("x, who moves first, scores %.1f%% +/- %.1f\n", 100 * contest->x_points / games,
           100 * 1.96 * sqrt(0.25 / (double)contest->distinct));
    for (int i = 0; i < scored; i++)
        print_strength(contest, order[i]);
    if (contest->distinct < contest->games)
        printf("%ld of the games are distinct, and the margins rest on those\n", contest->distinct);
    if (contest->has_sprt)
        print_sprt(contest);
    if (contest->site)
        print_losses(contest);
    free(order);
}

static void emit_player(Buffer *out, const char *name, const Sheet *sheet) {
    Pairs evidence = sheet_evidence(sheet);
    emit_object(out, NULL);
    emit_text(out, "name", name);
    emit_real(out, "score", pairs_score(&sheet->pairs), 6);
    emit_real(out, "margin", pairs_margin(&evidence), 6);
    emit_real(out, "elo", pairs_elo(&sheet->pairs), 2);
    emit_real(out, "elo_margin", pairs_elo_margin(&evidence), 2);
    emit_integer(out, "wins", sheet->wins);
    emit_integer(out, "draws", sheet->draws);
    emit_integer(out, "losses", sheet->losses);
    emit_integer(out, "forfeits", sheet->forfeits);
    emit_integer(out, "moves", sheet->effort.moves);
    emit_real(out, "think_ms", sheet->effort.total_ms, 2);
    emit_real(out, "longest_ms", sheet->effort.longest_ms, 2);
    emit_object_end(out);
}

static void emit_losses(Buffer *out, const Contest *contest) {
    emit_list(out, "losses");
    for (long i = 0; i < contest->losses.count; i++) {
        const GameLink *loss = &contest->losses.items[i];
        emit_object(out, NULL);
        emit_integer(out, "game", loss->game);
        emit_text(out, "player", contest->players[contest_followed(contest)].name);
        emit_text(out, "side", side_name(loss->side));
        emit_text(out, "link", loss->url);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void print_json(const Contest *contest) {
    Buffer out = {0};
    emit_object(&out, NULL);
    emit_integer(&out, "games", contest->games);
    emit_integer(&out, "distinct_games", contest->distinct);
    emit_list(&out, "players");
    for (int i = 0; i < contest->player_count; i++)
        emit_player(&out, contest->players[i].name, &contest->sheets[i]);
    emit_list_end(&out);
    emit_text(&out, "sprt",
              contest->has_sprt ? VERDICTS[sprt_verdict(contest_sprt_ratio(contest))] : NULL);
    if (contest->has_sprt)
        emit_real(&out, "llr", contest_sprt_ratio(contest), 3);
    if (contest->site)
        emit_losses(&out, contest);
    emit_object_end(&out);
    puts(out.data);
    buffer_free(&out);
}

void report_results(const Contest *contest, bool as_json) {
    warn_of_repeats(contest);
    if (as_json)
        print_json(contest);
    else if (contest->games)
        print_text(contest);
}
