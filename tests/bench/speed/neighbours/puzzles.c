/* Neighbours who keep the server making puzzles of every length, and guess at one without end. */
#include <stdio.h>
#include <string.h>

#include "tests/bench/speed/neighbours/scene.h"

enum { LENGTHS = 4, RUNS = 2 * LENGTHS, GUESSERS = 20, PAUSE_MS = 20 };

static bool is_idle(const Link *link) {
    return link->answer.stage == ANSWER_DONE;
}

/* Each asks for the one after its last, which is the newest, and so has another made. */
static void run_on(Link *link, int run, const char *after) {
    char path[PEEK_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/puzzles/next?game=%s&plies=%d&after=%s",
             run < LENGTHS ? "ultimate" : "tempest", 3 + 2 * (run % LENGTHS), after);
    link_send(link, path, NULL, NULL);
}

void neighbour_puzzles(Scene *scene) {
    Link runs[RUNS], guessers[GUESSERS];
    for (int i = 0; i < GUESSERS; i++) {
        scene_open_link(scene, &guessers[i]);
        guessers[i].takes_refusals = true;
    }
    char path[PEEK_PATH_SIZE], guess[PEEK_PATH_SIZE];
    Text id = peek_text(ask(guessers, NULL, NULL, "/v1/puzzles/next?game=tempest"), "id");
    const char *solution = ask(guessers, NULL, NULL, "/v1/puzzles/%s/solution", id.text);
    snprintf(guess, sizeof guess, "%.*s]}", (int)strcspn(solution, ","), solution);
    snprintf(path, sizeof path, "/v1/puzzles/%s/attempts", id.text);
    scene_await_start(scene);
    for (int i = 0; i < GUESSERS; i++)
        link_send(&guessers[i], path, NULL, guess);
    for (int i = 0; i < RUNS; i++) {
        scene_open_link(scene, &runs[i]);
        run_on(&runs[i], i, "none");
    }
    /* That is as often as the limit allows each address. */
    for (;; links_run_for(PAUSE_MS)) {
        for (int i = 0; i < GUESSERS; i++)
            if (is_idle(&guessers[i]))
                link_send(&guessers[i], path, NULL, guess);
        for (int i = 0; i < RUNS; i++)
            if (is_idle(&runs[i]))
                run_on(&runs[i], i, peek_text(runs[i].answer.body.data, "id").text);
    }
}
