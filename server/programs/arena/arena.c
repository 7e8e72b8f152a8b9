#include "server/programs/arena/arena.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "api/opening.h"
#include "api/wording.h"
#include "common/memory.h"
#include "db/matches.h"
#include "rules/options.h"
#include "server/programs/arena/report.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"

typedef struct {
    Contest *contest;
    Workers workers;
    atomic_int status; /* to exit with */

    /* The pair of games that was made last. */
    Random random;
    int pair[2]; /* its players */
    MatchSettings settings;
    const char *opening;
    char drawn[DRAWN_OPENING_TEXT_SIZE];
    long openings_used;
    Seen openings_seen;

    /* For --out. */
    FILE *file; /* from the first write on */
    Buffer unwritten;
} Arena;

/* Leaves its text in `drawn`. */
static uint64_t digest_opening(Arena *arena, const DrawnOpening *opening) {
    opening_format(arena->settings.game, opening, arena->drawn);
    return digest_of_game(&arena->settings.options, arena->drawn);
}

static bool is_used(void *context, const DrawnOpening *opening) {
    Arena *arena = context;
    return seen_has(&arena->openings_seen, digest_opening(arena, opening));
}

static const char *next_opening(Arena *arena) {
    const Contest *contest = arena->contest;
    const Game *game = contest->settings.game;
    arena->settings = contest->settings;
    options_complete(game, &arena->settings.options, random_draw, &arena->random);
    if (contest->openings.count)
        return contest->openings.items[arena->openings_used++ % contest->openings.count];
    OpeningRequest request = {game, .plies = contest->opening_plies, .is_used = is_used,
                              .context = arena};
    game->start(&request.start, &arena->settings.options);
    DrawnOpening opening = opening_draw(&request, &arena->random);
    seen_add(&arena->openings_seen, digest_opening(arena, &opening));
    return arena->drawn;
}

/* 0 and 1, 0 and 2, ..., 1 and 2, ...; then 0 and 1 again, with the next opening. */
static void next_pair(Arena *arena) {
    int *pair = arena->pair, count = arena->contest->player_count;
    if (++pair[1] == count)
        pair[1] = ++pair[0] + 1;
    if (pair[1] == count) {
        pair[0] = 0;
        pair[1] = 1;
    }
    if (pair[1] == 1)
        arena->opening = next_opening(arena);
}

/* With the ids and names that a json program reads, and --out writes. */
static Bout *make_game(void *context, long number) {
    Arena *arena = context;
    const Player *players = arena->contest->players;
    bool is_second = number % 2;
    if (!is_second)
        next_pair(arena);
    Bout *bout = bout_new(&arena->settings, arena->opening, &players[arena->pair[is_second]],
                          &players[arena->pair[!is_second]], random_next(&arena->random));
    bout->record.seq = number + 1;
    snprintf(bout->record.id, sizeof bout->record.id, "%d", (int)bout->record.seq);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Person person = {player_key(bout->players[side])};
        snprintf(person.id, sizeof person.id, "%d", (int)person.key);
        wording_fit(person.name, sizeof person.name, bout->players[side]->name);
        match_record_add_person(&bout->record, &person);
    }
    return bout;
}

/* Until then, one of them may turn out to be a command that cannot be run. */
static bool all_have_played(const Contest *contest) {
    for (int i = 0; i < contest->player_count; i++)
        if (!sheet_games(&contest->sheets[i]))
            return false;
    return true;
}

/* Such a one is most likely mistyped too, as `python3 absent.py` or with the wrong protocol. */
static const Player *find_program_that_never_moved(const Contest *contest) {
    for (int i = 0; i < contest->player_count; i++) {
        const Sheet *sheet = &contest->sheets[i];
        /* The turn in which it fails counts among its moves. */
        if (player_is_program(&contest->players[i]) && sheet->forfeits &&
            sheet->forfeits == sheet->effort.moves)
            return &contest->players[i];
    }
    return NULL;
}

static void fail_to_write(Arena *arena) {
    report_trouble("--out: cannot write %s: %s", arena->contest->out, strerror(errno));
    arena->status = EXIT_FAILURE;
}

/* The first games replace what the file held. */
static void write_out(Arena *arena) {
    const char *path = arena->contest->out;
    if (!path || !arena->unwritten.size)
        return;
    struct stat earlier;
    const Player *suspect = find_program_that_never_moved(arena->contest);
    if (!arena->file && suspect && stat(path, &earlier) == 0 && earlier.st_size > 0) {
        report_trouble("%s has not made a move, so %s is left as it was. To play all the same, "
                       "give --out a new file",
                       suspect->name, path);
        arena->status = EXIT_FAILURE;
        return;
    }
    arena->file = arena->file ? arena->file : fopen(path, "we");
    if (!arena->file || fputs(arena->unwritten.data, arena->file) < 0 || fflush(arena->file) != 0)
        fail_to_write(arena);
    arena->unwritten.size = 0;
}

/* Without waiting for its place in the order, since the games before it may be slow. */
static void stop_if_hopeless(void *context, Bout *bout) {
    Arena *arena = context;
    if (bout->is_hopeless && halt_now()) {
        report_failure(arena->contest, bout);
        arena->status = EXIT_FAILURE;
    }
}

static void count_pair(void *context, const Bout *first) {
    Arena *arena = context;
    Contest *contest = arena->contest;
    contest_add_pair(contest, first);
    for (const Bout *bout = first; bout != first->next->next; bout = bout->next) {
        report_failure(contest, bout);
        if (contest->out)
            report_game(bout, &arena->unwritten);
    }
    if (all_have_played(contest))
        write_out(arena);
    report_progress(contest, &arena->workers);
    bool is_decided = contest->games == contest_planned_games(contest) ||
                      (contest->has_sprt && sprt_verdict(contest_sprt_ratio(contest)));
    if (arena->status == EXIT_FAILURE)
        halt_now();
    else if (is_decided && halt_now())
        arena->status = EXIT_SUCCESS;
}

int arena_run(Contest *contest) {
    long planned = contest_planned_games(contest);
    contest->sheets = memory_new((size_t)contest->player_count * sizeof(Sheet));
    Arena arena = {contest,
                   {contest->jobs, contest->player_count, planned},
                   EXIT_INTERRUPTED,
                   {(uint64_t)contest->seed}};
    halt_prepare();
    guard_start();
    workers_begin(&arena.workers);
    workers_play(&arena.workers, &(Batch){&arena, planned, .in_pairs = true, make_game,
                                          stop_if_hopeless, count_pair});
    workers_end(&arena.workers);
    guard_stop();
    if (arena.status != EXIT_FAILURE)
        write_out(&arena); /* it may have been interrupted before all had played */
    if (arena.file && fclose(arena.file) != 0)
        fail_to_write(&arena); /* a network's file system may tell of a failure only now */
    buffer_free(&arena.unwritten);
    seen_free(&arena.openings_seen);
    return arena.status;
}
