/* Swiss pairing: set positions, then seeded tournaments judged without the matching. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "tests/rules/event.h"

Test(swiss, round_one_is_top_half_against_bottom_half) {
    Event event = event_new(FORMAT_SWISS, 10, 3, 1);
    event.withdrawn[1] = true;
    event_expect_round(&event, "1-6 7-3 4-8 9-5 10");
    event_free(&event);
}

Test(swiss, halves_meet_within_each_score_and_sides_alternate) {
    Event event = event_new(FORMAT_SWISS, 8, 3, 1);
    event_record(&event, "1-5:W 2-6:W 7-3:L 8-4:L");
    event_expect_round(&event, "3-1 4-2 5-7 6-8");
    event_free(&event);
}

Test(swiss, sides_outweigh_halves) {
    Event event = event_new(FORMAT_SWISS, 12, 3, 1);
    event_record(&event, "1-7:W 8-2:L 3-9:W 4-10:W 11-5:L 12-6:L");
    event_expect_round(&event, "5-1 2-4 6-3 7-11 10-8 9-12");
    event_free(&event);
}

/* Pairing from the top would give 1-2 and 3-4, and leave 5 and 6, who forfeited, to meet again. */
Test(swiss, looks_past_the_top_boards) {
    Event event = event_new(FORMAT_SWISS, 6, 3, 1);
    event_record(&event, "1-3:W 2-4:W 5-6:0");
    event_record(&event, "1-4:W 2-3:W 5-6:0");
    event_expect_round(&event, "2-1 3-5 4-6");
    event_free(&event);
}

Test(swiss, unavoidable_repeats_and_byes_go_round) {
    Event event = event_new(FORMAT_SWISS, 3, 9, 1);
    int byes[3] = {0};
    Random random = {1};
    while (event.round < 9) {
        event_pair(&event);
        event_play(&event, "WL", &random);
        cr_assert_eq(++byes[event.boards[1].entrants[0]], (event.round + 2) / 3);
    }
    event_free(&event);
}

Test(swiss, the_last_entrant_has_a_bye_and_then_nobody_is_paired) {
    Event event = event_new(FORMAT_SWISS, 2, 3, 1);
    event_record(&event, "1-2:W");
    event.withdrawn[0] = true;
    event_expect_round(&event, "2");
    event.withdrawn[1] = true;
    event_expect_round(&event, "");
    event_free(&event);
}

/* What came before a round. The bye is one more entrant. */
enum { MOST = 1024, BYE = MOST };
typedef struct {
    int score[MOST + 1]; /* in half points */
    int balance[MOST + 1], latest[MOST + 1];
    unsigned char met[MOST + 1][MOST + 1];
    int present[MOST + 1], count;
} History;

/* In order of weight. */
enum { REPEATS, MEETINGS, BYE_SCORE, SCORE_GAPS, SIDES, CRITERIA };
typedef struct {
    int of[CRITERIA];
} Faults;

static int second_of(const Pairing *pairing) {
    return pairing->entrants[1] == NO_ENTRANT ? BYE : pairing->entrants[1];
}

static void remember(History *history, const Pairing *pairing, int games_per_pairing) {
    int x = pairing->entrants[0], o = second_of(pairing);
    history->met[o][x] = ++history->met[x][o];
    history->score[x] += o == BYE ? 2 * games_per_pairing : 2 * pairing->won[0] + pairing->drawn;
    history->score[o] += 2 * pairing->won[1] + pairing->drawn;
    if (pairing->forfeited[0] < pairing->games && pairing->forfeited[1] < pairing->games) {
        history->balance[x] += history->latest[x] = 1;
        history->balance[o] += history->latest[o] = -1;
    }
}

static void list_present(History *history, const Event *event) {
    history->count = 0;
    for (int entrant = 0; entrant < event->tournament.entrant_count; entrant++)
        if (!event->withdrawn[entrant])
            history->present[history->count++] = entrant;
    if (history->count % 2)
        history->present[history->count++] = BYE;
}

static int lean(const History *history, int entrant) {
    return 3 * history->balance[entrant] + history->latest[entrant];
}

static Faults with_board(Faults faults, const History *history, int a, int b) {
    int gap = abs(history->score[a] - history->score[b]);
    faults.of[REPEATS] += history->met[a][b] > 0;
    faults.of[MEETINGS] += history->met[a][b];
    if (a == BYE || b == BYE)
        faults.of[BYE_SCORE] += gap;
    else
        faults.of[SCORE_GAPS] += gap * gap;
    int lean_a = lean(history, a), lean_b = lean(history, b);
    int refused = abs(lean_a) < abs(lean_b) ? lean_a : lean_b;
    if (lean_a * lean_b > 0)
        faults.of[SIDES] += abs(refused) < 7 ? refused * refused : 7 * 7;
    return faults;
}

static bool is_better(Faults a, Faults b) {
    for (int i = 0; i < CRITERIA; i++)
        if (a.of[i] != b.of[i])
            return a.of[i] < b.of[i];
    return false;
}

/* Tries every way to pair the set that is `left`. */
static bool can_beat(const History *history, unsigned left, Faults so_far, Faults target) {
    if (!is_better(so_far, target))
        return false;
    if (!left)
        return true;
    int a = __builtin_ctz(left);
    for (int b = a + 1; b < history->count; b++)
        if (left >> b & 1 &&
            can_beat(history, left ^ 1U << a ^ 1U << b,
                     with_board(so_far, history, history->present[a], history->present[b]), target))
            return true;
    return false;
}

static int top_score(const History *history, const Pairing *board) {
    int x = history->score[board->entrants[0]], o = history->score[second_of(board)];
    return second_of(board) == BYE ? -1 : x > o ? x : o;
}

static Faults judge_round(const History *history, const Event *event) {
    Faults faults = {0};
    bool all_present = true, sides_due = true, in_order = true;
    for (int i = 0; i < event->board_count; i++) {
        const Pairing *board = &event->boards[i];
        int x = board->entrants[0], o = second_of(board);
        faults = with_board(faults, history, x, o);
        all_present &= !event->withdrawn[x] && (o == BYE || !event->withdrawn[o]);
        sides_due &= o == BYE || lean(history, x) <= lean(history, o);
        in_order &= i == 0 || top_score(history, board - 1) >= top_score(history, board);
    }
    cr_assert(all_present && 2 * event->board_count == history->count);
    cr_assert(sides_due);
    cr_assert(in_order);
    return faults;
}

static bool shares_add_up(const Standing *row, int round_count) {
    double points = 0, buchholz = 0, sonneborn_berger = 0;
    for (int i = 0; i < round_count; i++) {
        points += row->rounds[i].points;
        buchholz += row->rounds[i].buchholz;
        sonneborn_berger += row->rounds[i].points * row->rounds[i].opponent_score;
    }
    return points == row->points && buchholz == row->buchholz &&
           sonneborn_berger == row->sonneborn_berger;
}

static void check_standings(const History *history, const Event *event) {
    Standings standings = event_standings(event);
    cr_assert_eq(standings.count, event->tournament.entrant_count);
    for (int i = 0; i < standings.count; i++) {
        const Standing *row = &standings.rows[i];
        cr_assert(2 * row->points == history->score[row->entrant] &&
                      shares_add_up(row, standings.round_count) &&
                      (i == 0 || row[-1].points >= row->points),
                  "row %d of %d", i, standings.count);
    }
    standings_free(&standings);
}

static void come_and_go(Event *event, int most, Random *random) {
    int *count = &event->tournament.entrant_count;
    for (int entrant = 0; entrant < *count; entrant++)
        if (random_below(random, event->withdrawn[entrant] ? 4 : 16) == 0)
            event->withdrawn[entrant] = !event->withdrawn[entrant];
    if (*count < most && random_below(random, 3) == 0)
        ++*count;
}

typedef bool Judge(const History *history, Faults faults);

static void simulate(int count, int most, int rounds, int seed, Judge *is_best) {
    static History history;
    memset(&history, 0, sizeof history);
    Random random = {seed};
    Event event = event_new(FORMAT_SWISS, count, rounds, 1 + seed % 3);
    while (event.round < rounds) {
        list_present(&history, &event);
        event_pair(&event);
        cr_assert(is_best(&history, judge_round(&history, &event)), "seed %d, round %d", seed,
                  event.round);
        event_play(&event, "WWWWLLLDD+-0", &random);
        for (int i = 0; i < event.board_count; i++)
            remember(&history, &event.boards[i], event.tournament.games_per_pairing);
        come_and_go(&event, most, &random);
    }
    check_standings(&history, &event);
    event_free(&event);
}

static bool beats_every_other(const History *history, Faults faults) {
    return !can_beat(history, (1U << history->count) - 1, (Faults){0}, faults);
}

/* There are more rounds than opponents, so that repeats become hard and then impossible to avoid.
 */
Test(swiss, no_other_pairing_of_a_small_field_is_better) {
    for (int seed = 0; seed < 330; seed++)
        simulate(2 + seed % 11, 12, 14, seed, beats_every_other);
}

static bool repeats_nothing(const History *history, Faults faults) {
    (void)history;
    return faults.of[REPEATS] == 0;
}

/* While nobody has met half the field, a pairing without repeats exists (Dirac's theorem). */
Test(swiss, larger_fields_repeat_nothing_and_lose_no_point) {
    for (int count = 24; count <= 100; count++)
        simulate(count, MOST, count < 40 ? 7 : 11, count, repeats_nothing);
}

Test(swiss, the_largest_field_is_paired) {
    cr_assert_eq(tournament_max_entrants(FORMAT_SWISS), MOST);
    Event event = event_new(FORMAT_SWISS, MOST, 2, 1);
    event_pair(&event);
    event_play(&event, "D", &(Random){0});
    event_pair(&event);
    int sound = 0;
    for (int i = 0; i < event.board_count; i++)
        sound += abs(event.boards[i].entrants[0] - event.boards[i].entrants[1]) != MOST / 2;
    cr_assert_eq(sound, MOST / 2);
    event_free(&event);
}

Test(swiss, a_half_point_bye_does_not_bar_the_full_one) {
    Event event = event_new(FORMAT_SWISS, 5, 3, 1);
    event_record(&event, "1-2:D 3-4:D 5h");
    event_pair(&event);
    const Pairing *last = &event.boards[event.board_count - 1];
    cr_assert(last->entrants[0] == 4 && last->entrants[1] == NO_ENTRANT && !last->is_half_bye);
    event_free(&event);
}
