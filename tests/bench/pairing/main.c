/* Pairs simulated Swiss tournaments of 1,000 entrants, and prints each one's slowest round. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "rules/random.h"
#include "rules/tournament.h"

enum { ENTRANTS = 1000, ROUNDS = 11 };

typedef struct {
    const char *name;
    int games_per_pairing;
    int draw_percent;
    double spread;         /* rating points from the first seed to the last */
    double x_advantage;    /* in rating points, for place 0 */
    int leaving_per_mille; /* after each round */
} Scenario;

/* The larger the groups on one score, the harder the matching. */
static const Scenario SCENARIOS[] = {
    {"rated field", 1, .draw_percent = 10, .spread = 1200},
    {"withdrawals", 1, .draw_percent = 10, .spread = 1200, .leaving_per_mille = 15},
    {"four games a pairing", 4, .draw_percent = 10, .spread = 1200},
    {"coin tosses", 1},
    {"x wins 70%", 1, .x_advantage = 150},
    {"favourites win", 1, .spread = 100000},
    {"mostly draws", 1, .draw_percent = 95},
};

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void play(const Scenario *scenario, Pairing *pairing, Random *random) {
    if (pairing->entrants[1] == NO_ENTRANT)
        return;
    double lead = scenario->spread * (pairing->entrants[1] - pairing->entrants[0]) / ENTRANTS;
    double expected = 1 / (1 + pow(10, -(lead + scenario->x_advantage) / 400));
    for (; pairing->games < scenario->games_per_pairing; pairing->games++) {
        if ((int)random_below(random, 100) < scenario->draw_percent)
            pairing->drawn++;
        else
            pairing->won[random_below(random, 1000) >= 1000 * expected]++;
    }
}

static bool run(const Scenario *scenario, Pairing *pairings) {
    bool withdrawn[ENTRANTS] = {0};
    Tournament swiss = {FORMAT_SWISS, ROUNDS,    scenario->games_per_pairing,
                        ENTRANTS,     withdrawn, pairings};
    Random random = {1};
    double slowest = 0;
    int slowest_round = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        double start = cpu_seconds();
        int count = tournament_pair(&swiss, round, &pairings[swiss.pairing_count]);
        double taken = cpu_seconds() - start;
        if (count < 0)
            return false;
        if (taken > slowest) {
            slowest = taken;
            slowest_round = round;
        }
        while (count-- > 0)
            play(scenario, &pairings[swiss.pairing_count++], &random);
        for (int entrant = 0; entrant < ENTRANTS; entrant++)
            withdrawn[entrant] |= (int)random_below(&random, 1000) < scenario->leaving_per_mille;
    }
    printf("%-22s %5.0f ms of CPU, in round %d\n", scenario->name, 1000 * slowest, slowest_round);
    return true;
}

int main(void) {
    Pairing *pairings = calloc((size_t)ROUNDS * ENTRANTS, sizeof *pairings);
    bool ok = pairings != NULL;
    printf("The slowest of %d rounds, for %d entrants:\n", ROUNDS, ENTRANTS);
    for (size_t i = 0; ok && i < sizeof SCENARIOS / sizeof *SCENARIOS; i++)
        ok = run(&SCENARIOS[i], pairings);
    free(pairings);
    if (!ok)
        fputs("pairing: out of memory\n", stderr);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
