/* Who goes on from earlier tournaments, here called groups, and in which order.
 *
 * The groups give their entrants in turn: each its best, then each its second, and so on up to its
 * `top`. That is the order of the seeds too. Whoever cannot come, or has been taken from another
 * group, is passed over, and the next best moves up, so that a bracket stays full. Equal ranks go
 * by the organiser's `tie_order`, and then by the higher seed. If that decides who goes on, the tie
 * is stored, so that the new tournament can show it.
 *
 * Standings can be slow to work out, so a reader chooses. The writer only checks that no group has
 * changed, and stores the choice. qualifying_entry.c then enters them.
 *
 * This is the one way in which an organiser enters strangers unasked. To join a tournament is to
 * agree to its later stages, but not to all that anybody may ever make from it. So each stranger
 * who is entered has an origin: the tournament in which they last took part by their own will, by
 * joining it or by playing in it. It is handed down from stage to stage. One origin is good for
 * MOST_UNASKED tournaments, and for no further one once they have withdrawn from any of those. The
 * count is the origin's and not the organiser's, who could name another account as co-organiser. */
#include "server/features/tournaments/qualifying.h"

#include <stdlib.h>

#include "server/features/tournaments/standings_view.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/site/commit/due.h"

enum {
    MOST_UNASKED = 20,
    MOST_RANKED = 8192,       /* the entrants of all groups, which bounds the reader's time */
    MOST_NAMED_LEFT_OUT = 32, /* of one tie; a thousand may share the last rank */
};

int qualifying_most_unasked(const Site *site) {
    return site->limiter ? MOST_UNASKED : INT32_MAX;
}

static int by_merit(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    return a->tie_place != b->tie_place ? a->tie_place - b->tie_place : a->seed - b->seed;
}

static void list_candidates(const Qualifying *qualifying, Store *store, Group *group,
                            const StandingsView *view, const PlayerKeys *tie_order) {
    const Entrants *entrants = &view->crosstable.entrants;
    PlayerKeys all = {0};
    for (int seed = 0; seed < entrants->count; seed++)
        *LIST_ADD(&all) = entrants->items[seed].person.key;
    PlayerKeys unwilling = store_find_unwilling(store, &group->record, qualifying->organiser, &all,
                                                qualifying->most_unasked);
    for (int i = 0; i < view->standings.count; i++) {
        const Standing *row = &view->standings.rows[i];
        const Entrant *entrant = &entrants->items[row->entrant];
        PlayerKey player = entrant->person.key;
        if (!entrant->withdrawn && !entrant->disqualified && !player_keys_have(&unwilling, player))
            *LIST_ADD(&group->candidates) =
                (Candidate){player, row->rank, player_keys_place(tie_order, player), row->entrant};
    }
    if (group->candidates.count)
        qsort(group->candidates.items, (size_t)group->candidates.count, sizeof(Candidate),
              by_merit);
    free(unwilling.items);
    free(all.items);
}

static bool rank_group(const Qualifying *qualifying, Store *store, Group *group,
                       const PlayerKeys *tie_order, Problem *problem) {
    if (store_load_work(store, WORK_RECOUNT, group->record.key, &(Work){0}))
        return problem_set(problem, PROBLEM_OVERLOADED,
                           "The standings of %s are being counted again after a ruling. Try again "
                           "shortly.",
                           group->record.id);
    StandingsView view = {0};
    bool is_sound = standings_view_load(store, &group->record, &view, problem);
    if (is_sound)
        list_candidates(qualifying, store, group, &view, tie_order);
    standings_view_free(&view);
    return is_sound;
}

static bool rank_groups(Qualifying *qualifying, Store *store, const PlayerKeys *tie_order,
                        Problem *problem) {
    int ranked = 0;
    for (int i = 0; i < qualifying->groups.count; i++)
        ranked += store_count_entrants(store, qualifying->groups.items[i].record.key, true);
    if (ranked > MOST_RANKED)
        return problem_field(problem, "from",
                             "These tournaments have %d entrants in all, and %d is the most.",
                             ranked, MOST_RANKED);
    for (int i = 0; i < qualifying->groups.count; i++)
        if (!rank_group(qualifying, store, &qualifying->groups.items[i], tie_order, problem))
            return false;
    return true;
}

/* False if the group has nobody left. */
static bool choose_next(Qualifying *qualifying, Group *group) {
    while (group->next < group->candidates.count) {
        PlayerKey player = group->candidates.items[group->next++].player;
        if (player_keys_have(&qualifying->chosen, player))
            continue;
        *LIST_ADD(&qualifying->chosen) = player;
        *LIST_ADD(&group->chosen) = player;
        return true;
    }
    return false;
}

static bool choose_in_turn(Qualifying *qualifying, TournamentFormat format, Problem *problem) {
    int limit = tournament_max_entrants(format);
    struct {
        GroupPlace *items;
        int count;
    } seeds = {0};
    for (int place = 0; place <= limit && seeds.count <= limit; place++) {
        for (int i = 0; i < qualifying->groups.count; i++) {
            Group *group = &qualifying->groups.items[i];
            if (place < group->top && choose_next(qualifying, group))
                *LIST_ADD(&seeds) = (GroupPlace){i, place};
        }
    }
    bool fits = seeds.count <= limit;
    if (fits)
        tournament_keep_groups_apart(format, seeds.items, seeds.count);
    for (int seed = 0; seed < seeds.count; seed++) {
        const Group *group = &qualifying->groups.items[seeds.items[seed].group];
        qualifying->chosen.items[seed] = group->chosen.items[seeds.items[seed].place];
    }
    free(seeds.items);
    return fits || problem_set(problem, PROBLEM_TOURNAMENT_FULL,
                               "That is too many: this format takes %d entrants at most.", limit);
}

/* One who has come from another group was not left out. */
static void note_tie(const Qualifying *qualifying, Group *group) {
    const Candidate *candidates = group->candidates.items;
    int last_rank = group->next ? candidates[group->next - 1].rank : 0;
    for (int i = 0; i < group->candidates.count; i++) {
        PlayerKey player = candidates[i].player;
        if (candidates[i].rank != last_rank)
            continue;
        if (player_keys_have(&group->chosen, player))
            *LIST_ADD(&group->tied_and_chosen) = player;
        else if (group->tied_and_left_out.count < MOST_NAMED_LEFT_OUT &&
                 !player_keys_have(&qualifying->chosen, player))
            *LIST_ADD(&group->tied_and_left_out) = player;
    }
    group->tied_rank = group->tied_and_left_out.count ? last_rank : 0;
}

bool qualifying_choose(Qualifying *qualifying, Store *store, TournamentFormat format,
                       const PlayerKeys *tie_order, Problem *problem) {
    if (!rank_groups(qualifying, store, tie_order, problem) ||
        !choose_in_turn(qualifying, format, problem))
        return false;
    for (int i = 0; i < qualifying->groups.count; i++)
        note_tie(qualifying, &qualifying->groups.items[i]);
    return true;
}

bool qualifying_still_holds(const Qualifying *qualifying, Store *store) {
    for (int i = 0; i < qualifying->groups.count; i++) {
        const Group *group = &qualifying->groups.items[i];
        TournamentRecord now;
        if (!store_load_tournament(store, group->record.key, &now) ||
            now.version != group->record.version ||
            !tournament_has_organiser(&now, qualifying->organiser))
            return false;
    }
    return true;
}

static void store_group(Store *store, const TournamentRecord *tournament, const Group *group,
                        int place) {
    store_add_source(
        store, tournament->key,
        &(Source){place, group->record.key, .top = group->top, .tied_rank = group->tied_rank});
    store_add_named_players(store, tournament->key, NAMES_AWAITED, place, &group->chosen);
    if (!group->tied_rank)
        return;
    store_add_named_players(store, tournament->key, NAMES_TIED_AND_ENTERED, place,
                            &group->tied_and_chosen);
    store_add_named_players(store, tournament->key, NAMES_TIED_AND_LEFT_OUT, place,
                            &group->tied_and_left_out);
}

void qualifying_save(const Qualifying *qualifying, Txn *txn, const TournamentRecord *tournament) {
    for (int i = 0; i < qualifying->groups.count; i++)
        store_group(txn->store, tournament, &qualifying->groups.items[i], i);
    if (qualifying->groups.count)
        due_add_work(txn, WORK_QUALIFIERS, tournament->key);
}

void qualifying_free(Qualifying *qualifying) {
    for (int i = 0; i < qualifying->groups.count; i++) {
        Group *group = &qualifying->groups.items[i];
        free(group->candidates.items);
        free(group->chosen.items);
        free(group->tied_and_chosen.items);
        free(group->tied_and_left_out.items);
    }
    free(qualifying->groups.items);
    free(qualifying->chosen.items);
    *qualifying = (Qualifying){0};
}

/* Only moves show a will: an organiser can give a game any result without its players. */
void qualifying_note_game(Txn *txn, const MatchRecord *game) {
    const Match *match = &game->match;
    if (game->tournament && match_own_plies(match) >= MATCH_ABORT_PLIES)
        store_note_qualifiers_willing(txn->store, game->tournament, match->seats[0].player,
                                      match->seats[1].player);
}
