/* Who meets whom in a ladder. */
#include <criterion/criterion.h>

#include "rules/ladder.h"

enum { COUNT = 4 };

typedef struct {
    Climber climbers[COUNT];
    LadderCandidate candidates[COUNT];
    Pairing pairings[COUNT];
} Field;

/* Entrant 0 has waited longest, and 2 is the nearest to it. */
static void set_up(Field *field) {
    static const double RATINGS[COUNT] = {1500, 1900, 1550, 1800};
    for (int i = 0; i < COUNT; i++) {
        field->climbers[i] = climber_new();
        field->climbers[i].rating.rating = RATINGS[i];
        field->candidates[i] = (LadderCandidate){i, &field->climbers[i], COUNT - i, 1};
    }
}

static int pair(Field *field, int count, bool more_will_come) {
    return ladder_pair(field->candidates, count, more_will_come, 1, COUNT, field->pairings);
}

static bool meet(const Pairing *pairing, int x, int o) {
    return pairing->entrants[0] == x && pairing->entrants[1] == o;
}

Test(ladder, pairs_near_ratings_and_evens_out_sides) {
    Field field;
    set_up(&field);
    field.climbers[1].lean = 1;
    cr_assert_eq(pair(&field, COUNT, false), 2);
    cr_assert(meet(&field.pairings[0], 0, 2) && meet(&field.pairings[1], 3, 1));
}

Test(ladder, avoids_the_last_opponent) {
    Field field;
    set_up(&field);
    climber_meet(&field.climbers[0], 2, SIDE_O);
    cr_assert_eq(pair(&field, COUNT, false), 2);
    cr_assert(meet(&field.pairings[0], 0, 3));
}

Test(ladder, repeats_only_when_nobody_else_comes) {
    for (int scene = 0; scene < 3; scene++) {
        Field field;
        set_up(&field);
        climber_meet(&field.climbers[0], 1, SIDE_X);
        field.candidates[0].waited_ms += scene == 2 ? LADDER_PATIENCE_MS : 0;
        cr_assert_eq(pair(&field, 2, scene > 0), scene != 1, "scene %d", scene);
    }
}

Test(ladder, keeps_apart_those_who_have_met_enough) {
    Field field;
    set_up(&field);
    field.candidates[1].shunned = field.candidates[0].shunned = 1;
    cr_assert_eq(pair(&field, 2, false), 0);
}

/* One game at a time, for a field whose ratings lie close in the middle and far apart at the ends.
 */
Test(ladder, with_few_places_everybody_gets_about_as_many_games) {
    enum { ENTRANTS = 31, GAMES = 50 * ENTRANTS };
    Climber climbers[ENTRANTS];
    int played[ENTRANTS] = {0}, last_played[ENTRANTS] = {0};
    for (int i = 0; i < ENTRANTS; i++) {
        int step = i - ENTRANTS / 2;
        climbers[i] = climber_new();
        climbers[i].rating.rating += 0.25 * step * step * step;
    }
    for (int game = 1; game <= GAMES; game++) {
        LadderCandidate queue[ENTRANTS];
        for (int i = 0; i < ENTRANTS; i++)
            queue[i] = (LadderCandidate){i, &climbers[i], game - last_played[i], 1};
        Pairing pairing;
        cr_assert_eq(ladder_pair_in_turn(queue, ENTRANTS, false, game, 1, &pairing), 1);
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            int entrant = pairing.entrants[side];
            climber_meet(&climbers[entrant], pairing.entrants[!side], side);
            played[entrant]++;
            last_played[entrant] = game;
        }
    }
    for (int i = 0; i < ENTRANTS; i++)
        cr_expect(played[i] >= 85 && played[i] <= 115, "%d has %d games, of a fair 100", i,
                  played[i]);
}
