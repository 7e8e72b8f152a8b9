#include "server/programs/arena/contest.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

void contest_free(Contest *contest) {
    openings_free(&contest->openings);
    seen_free(&contest->seen);
    links_free(&contest->losses);
    free(contest->site);
    for (int i = 0; contest->sources && i < contest->player_count; i++)
        buffer_free(&contest->sources[i].content);
    free(contest->sources);
    free(contest->sheets);
    free(contest->players);
}

static void add_effort(Effort *sum, const Effort *more) {
    sum->moves += more->moves;
    sum->total_ms += more->total_ms;
    sum->longest_ms = fmax(sum->longest_ms, more->longest_ms);
    sum->nodes += more->nodes;
}

static void add_game(Contest *contest, const Bout *bout) {
    const Match *match = &bout->record.match;
    bool is_new = seen_add(&contest->seen, bout_digest(bout));
    contest->games++;
    contest->distinct += is_new;
    contest->forfeits += *bout->failure != '\0';
    contest->move_limits += match_ended_by(match, "move_limit");
    contest->plies += match->ply;
    contest->most_plies = MAX(contest->most_plies, match->ply);
    contest->x_points += bout_half_points(bout, SIDE_X) / 2.0;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Sheet *sheet = &contest->sheets[bout->players[side]->number];
        int earned = bout_half_points(bout, side);
        sheet->wins += earned == 2;
        sheet->draws += earned == 1;
        sheet->losses += !earned;
        sheet->forfeits += !earned && *bout->failure;
        sheet->distinct += is_new;
        add_effort(&sheet->effort, &bout->efforts[side]);
        sheet->searched_ms += bout->efforts[side].nodes ? bout->efforts[side].total_ms : 0;
        if (contest->site && is_new && !earned &&
            bout->players[side]->number == contest_followed(contest))
            links_add(&contest->losses, contest->site, &bout->record, side);
    }
}

void contest_add_pair(Contest *contest, const Bout *first) {
    const Bout *second = first->next;
    add_game(contest, first);
    add_game(contest, second);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        contest->sheets[first->players[side]->number]
            .pairs
            .counts[bout_half_points(first, side) + bout_half_points(second, side_other(side))]++;
}

Pairs sheet_evidence(const Sheet *sheet) {
    Pairs pairs = sheet->pairs;
    for (int i = 0; sheet->distinct && i < PAIR_OUTCOMES; i++)
        pairs.counts[i] *= (double)sheet->distinct / (double)sheet_games(sheet);
    return pairs;
}

double contest_sprt_ratio(const Contest *contest) {
    Pairs evidence = sheet_evidence(&contest->sheets[0]);
    return sprt_ratio(&evidence, contest->hypotheses);
}

bool contest_is_decided(const Contest *contest) {
    return contest->games == contest_planned_games(contest) ||
           (contest->has_sprt && contest->games && sprt_verdict(contest_sprt_ratio(contest)));
}

int contest_followed(const Contest *contest) {
    for (int i = 0; i < contest->player_count; i++)
        if (player_is_program(&contest->players[i]))
            return i;
    return 0;
}
