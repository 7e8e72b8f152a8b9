/* The Berger tables. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/rules/event.h"

enum { MOST = 128 };

Test(round_robin, six_follow_the_table) {
    Event event = event_new(FORMAT_ROUND_ROBIN, 6, 0, 1);
    cr_assert_eq(event.tournament.rounds, 5);
    event_expect_round(&event, "1-6 2-5 3-4");
    event_expect_round(&event, "6-4 5-3 1-2");
    event.withdrawn[2] = true;
    event_expect_round(&event, "2-6 3-1 4-5");
    event_expect_round(&event, "6-5 1-4 2-3");
    event_expect_round(&event, "3-6 4-2 5-1");
    event_free(&event);
}

Test(round_robin, among_five_the_sixth_is_the_bye) {
    Event event = event_new(FORMAT_ROUND_ROBIN, 5, 0, 1);
    cr_assert_eq(event.tournament.rounds, 5);
    event_expect_round(&event, "2-5 3-4 1");
    event_expect_round(&event, "5-3 1-2 4");
    event_expect_round(&event, "3-1 4-5 2");
    event_free(&event);
}

static void check_field(int count) {
    Event event = event_new(FORMAT_ROUND_ROBIN, count, 0, 1);
    while (event.round < event.tournament.rounds)
        event_pair(&event);
    char hosted[MOST][MOST] = {0}, byes[MOST] = {0};
    for (int i = 0; i < event.tournament.pairing_count; i++) {
        const int *entrants = event.pairings[i].entrants;
        if (entrants[1] == NO_ENTRANT)
            byes[entrants[0]]++;
        else
            hosted[entrants[0]][entrants[1]]++;
    }
    for (int a = 0; a < count; a++) {
        int met_once = 0, balance = 0;
        for (int b = 0; b < count; b++) {
            met_once += hosted[a][b] + hosted[b][a] == 1;
            balance += hosted[a][b] - hosted[b][a];
        }
        cr_assert(met_once == count - 1 && abs(balance) <= 1 && byes[a] == count % 2,
                  "seed %d of %d", a + 1, count);
    }
    event_free(&event);
}

Test(round_robin, all_meet_once_with_even_sides_in_every_field) {
    cr_assert_eq(tournament_max_entrants(FORMAT_ROUND_ROBIN), MOST);
    for (int count = 2; count <= MOST; count++)
        check_field(count);
}
