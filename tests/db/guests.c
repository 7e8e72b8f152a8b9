/* A list of guests reads the same at every step of its way into the table. */
#include <stdio.h>
#include <stdlib.h>

#include "db/players.h"
#include "rules/options.h"
#include "server/features/tournaments/store/tournaments.h"
#include "tests/db/fixture.h"

TestSuite(guests, .init = fixture_open, .fini = fixture_close);

enum { COUNT = 300 };

static void expect_guests(int64_t tournament, const PlayerKey *keys, int count) {
    Entrants guests = store_load_guests(store, tournament);
    cr_assert_eq(guests.count, count);
    for (int i = 0; i < count; i++)
        cr_assert_eq(guests.items[i].person.key, keys[i]);
    free(guests.items);
    cr_assert(store_admits(store, tournament, keys[count ? count - 1 : 0]));
    cr_assert_eq(store_admits(store, tournament, people[0].key), !count);
}

Test(guests, a_list_is_whole_at_every_step_and_no_step_is_long) {
    PlayerKey keys[COUNT];
    store_begin(store);
    for (int i = COUNT - 1; i >= 0; i--) {
        PlayerRecord player = {{keys[i] = store_next_player_key(store)}};
        snprintf(player.person.id, sizeof player.person.id, "g%d", i);
        store_save_player(store, &player, player.person.id);
    }
    TournamentRecord cup = {
        .id = "cup", .organiser = people[0], .settings = {game_at(0), options_default(game_at(0))}};
    store_save_tournament(store, &cup);
    const int counts[] = {COUNT, 64, 65, 0, 1};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        store_replace_guests(store, cup.key, keys, counts[i]);
        int64_t moved = 0;
        for (bool more = true; more;) {
            expect_guests(cup.key, keys, counts[i]);
            int before = store_write_count(store);
            more = store_move_guests(store, cup.key, &moved, &(MovedGuests){0});
            cr_assert_leq(store_write_count(store) - before, 65);
        }
        expect_guests(cup.key, keys, counts[i]);
    }
    cr_assert(store_end(store), "%s", store_error(store));
}
