/* The first round of a knockout that follows groups. */
#include <criterion/criterion.h>

#include "tests/rules/event.h"

enum { MOST = 16 * 8 };

static int list_in_turn(int groups, int top, GroupPlace *seeds) {
    for (int seed = 0; seed < groups * top; seed++)
        seeds[seed] = (GroupPlace){seed % groups, seed / groups};
    return groups * top;
}

Test(groups, mates_do_not_meet_first_and_everybody_keeps_their_place) {
    for (int groups = 2; groups <= 16; groups++) {
        for (int top = 1; top <= 8; top++) {
            GroupPlace seeds[MOST];
            bool is_there[MOST] = {0};
            int count = list_in_turn(groups, top, seeds);
            tournament_keep_groups_apart(FORMAT_KNOCKOUT, seeds, count);
            for (int seed = 0; seed < count; seed++) {
                cr_assert_eq(seeds[seed].place, seed / groups);
                cr_assert_not(is_there[seeds[seed].place * groups + seeds[seed].group]);
                is_there[seeds[seed].place * groups + seeds[seed].group] = true;
            }
            Event event = event_new(FORMAT_KNOCKOUT, count, 0, 1);
            event_pair(&event);
            for (const Pairing *board = event.boards; board < event.boards + event.board_count;
                 board++)
                cr_assert(board->entrants[1] == NO_ENTRANT ||
                              seeds[board->entrants[0]].group != seeds[board->entrants[1]].group,
                          "mates meet with the top %d of %d groups", top, groups);
            event_free(&event);
        }
    }
}

Test(groups, nobody_moves_without_need_or_in_vain) {
    const struct {
        TournamentFormat format;
        int groups, top;
    } cases[] = {{FORMAT_KNOCKOUT, 1, 8},
                 {FORMAT_KNOCKOUT, 2, 2},
                 {FORMAT_KNOCKOUT, 4, 2},
                 {FORMAT_ROUND_ROBIN, 3, 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        GroupPlace seeds[MOST], before[MOST];
        int count = list_in_turn(cases[i].groups, cases[i].top, seeds);
        list_in_turn(cases[i].groups, cases[i].top, before);
        tournament_keep_groups_apart(cases[i].format, seeds, count);
        cr_assert_arr_eq(seeds, before, count * sizeof *seeds);
    }
}
