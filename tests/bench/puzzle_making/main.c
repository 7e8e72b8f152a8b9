/* The processor time in which a puzzle is made, by game and length, with new memory for each as the
 * server has. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "rules/engine/puzzle_finder.h"

enum { PUZZLES = 40 };

static int compare(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static void measure(const Game *game, int plies) {
    double times_ms[PUZZLES];
    int games = 0, solved_by_x = 0;
    for (int i = 0; i < PUZZLES; i++) {
        clock_t began = clock();
        PuzzleFinder finder = {
            game, plies, calloc(1, engine_size()), calloc(1, prover_size()), {(uint64_t)i}};
        FoundPuzzle puzzle;
        do
            games++;
        while (!puzzle_find_in_a_game(&finder, &puzzle));
        free(finder.engine);
        free(finder.prover);
        times_ms[i] = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
        solved_by_x += puzzle.move_count % 2 == 0;
    }
    qsort(times_ms, PUZZLES, sizeof *times_ms, compare);
    printf("| `%s` | %d | %.0f | %.0f | %d | %d |\n", game->word.id, plies, times_ms[PUZZLES / 2],
           times_ms[PUZZLES - 1], games / PUZZLES, solved_by_x);
}

int main(void) {
    printf("| Game | Plies | Median ms | Slowest ms | Games played for each | Of %d, x solves |\n"
           "| --- | --- | --- | --- | --- | --- |\n",
           PUZZLES);
    for (int game = 0; game < game_count(); game++)
        for (int plies = PUZZLE_MIN_PLIES; plies <= PUZZLE_MAX_PLIES; plies += 2)
            measure(game_at(game), plies);
}
