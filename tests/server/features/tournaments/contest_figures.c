#include "tests/server/features/tournaments/contest_figures.h"

#include <string.h>

#include "tests/support/tables.h"

enum { GAMES_PER_PAIRING = 2 };

const Figures *contest_find(const Contest *contest, const char *player_id) {
    for (int i = 0; i < contest->count; i++)
        if (!strcmp(contest->players[i].player_id, player_id))
            return &contest->players[i];
    return NULL;
}

static Figures *find_or_add(Contest *contest, const char *player_id) {
    if (!contest_find(contest, player_id))
        contest->players[contest->count++].player_id = player_id;
    return (Figures *)contest_find(contest, player_id);
}

static const char *cell(const Reply *games, int game, const char *column) {
    return reply_text(games, text("items.%d.%s", game, column));
}

static Contest count_games(Tournament event) {
    Reply *games = csv_records(
        get(event.organiser, "/v1/export?format=csv&tournament=%s", event.id)->body.data, ',');
    Contest contest = {0};
    for (int game = 0; game < reply_number(games, "items.#"); game++) {
        require(strcmp(cell(games, game, "reason"), "forfeit") != 0, "game %d is a forfeit", game);
        const char *winner = cell(games, game, "final_winner"), *const ids[] = {
                                                                    cell(games, game, "x_ids"),
                                                                    cell(games, game, "o_ids")};
        int round = (int)strtol(cell(games, game, "round"), NULL, 10) - 1;
        for (int side = 0; side < 2; side++) {
            Figures *player = find_or_add(&contest, ids[side]);
            bool has_won = *winner == "xo"[side], has_lost = *winner == "ox"[side];
            double points = has_won ? 1 : has_lost ? 0 : 0.5;
            player->played++;
            player->points += points;
            player->failures += has_lost && !strcmp(cell(games, game, "cause"), "crash");
            player->rounds[round].opponent = ids[!side];
            player->rounds[round].points += points;
        }
    }
    return contest;
}

static void rank_by_merit(Contest *contest) {
    for (Figures *player = contest->players; player < contest->players + contest->count; player++) {
        player->rank = 1;
        for (int i = 0; i < contest->count; i++)
            player->rank += contest->players[i].merit > player->merit;
    }
}

/* Points, then Buchholz, then Sonneborn-Berger, as the digits of one number. A bye counts as a win
 * against somebody with the player's own points, but at most half of all there are to win. */
static double merit_in_group(const Contest *contest, const Figures *player, int rounds) {
    double buchholz = 0, sonneborn_berger = 0, half = rounds * GAMES_PER_PAIRING / 2.0;
    for (int round = 0; round < rounds; round++) {
        const char *opponent = player->rounds[round].opponent;
        double score = player->points < half ? player->points : half;
        if (opponent)
            score = contest_find(contest, opponent)->points;
        buchholz += score;
        sonneborn_berger += score * player->rounds[round].points;
    }
    return (player->points * 1000 + buchholz) * 1000 + sonneborn_berger;
}

Contest contest_of_group(Tournament event, int rounds, const char *disqualified) {
    Contest contest = count_games(event);
    Figures *end = contest.players + contest.count;
    for (Figures *player = contest.players; player < end; player++)
        for (int round = 0; round < rounds; round++)
            if (!player->rounds[round].opponent) {
                player->rounds[round].points = GAMES_PER_PAIRING;
                player->points += GAMES_PER_PAIRING;
            }
    for (Figures *player = contest.players; player < end; player++)
        player->merit = merit_in_group(&contest, player, rounds);
    if (disqualified)
        find_or_add(&contest, disqualified)->merit = -1;
    rank_by_merit(&contest);
    return contest;
}

/* Of four. The higher seed wins a final that stays tied, so they are gone through in that order. */
Contest contest_of_knockout(Tournament event) {
    Contest contest = count_games(event);
    Reply *seeds = get(event.organiser, "/v1/tournaments/%s", event.id);
    for (int seed = 0; seed < contest.count; seed++) {
        Reply *entrant = get(event.organiser, "/v1/players/%s",
                             text_replace(reply_text(seeds, text("seeds.%d", seed)), " ", "%20"));
        Figures *player = find_or_add(&contest, reply_text(entrant, "id"));
        if (!player->rounds[1].opponent)
            continue;
        const Figures *other = contest_find(&contest, player->rounds[1].opponent);
        double lead = player->rounds[1].points - other->rounds[1].points;
        player->merit = lead > 0 || (lead == 0 && other->merit == 0) ? 2 : 1;
    }
    rank_by_merit(&contest);
    return contest;
}

const char *figures_as_cells(const Figures *figures) {
    return text("%d,%g,%d,%d", figures->rank, figures->points, figures->played, figures->failures);
}
