#include "server/programs/arena/arena.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/memory.h"
#include "server/programs/arena/lines.h"
#include "server/programs/arena/report.h"
#include "server/programs/arena/resume.h"
#include "server/programs/halt.h"

/* A program that has moved in the games of --out gets this many to move again in, since it may just
 * fail in one opening. */
enum { GAMES_OF_GRACE = 10 };

typedef struct {
    Contest *contest;
    Workers workers;
    atomic_int status; /* to exit with */
    Schedule schedule;
    Output games, positions;
    Sheet *resumed; /* by player: as they stood before the first game that is played now */
    bool is_writing;
} Arena;

static Bout *make_game(void *context, long number) {
    (void)number; /* it leaves out the games that were resumed */
    return schedule_next(&((Arena *)context)->schedule);
}

static long games_played_now(const Arena *arena, int player) {
    return sheet_games(&arena->contest->sheets[player]) - sheet_games(&arena->resumed[player]);
}

/* Until then, one of them may turn out to be a command that cannot be run. */
static bool all_have_played(const Arena *arena) {
    for (int i = 0; i < arena->contest->player_count; i++)
        if (!games_played_now(arena, i))
            return false;
    return true;
}

/* The turn in which a program fails counts among its moves. */
static long moves_made(const Sheet *sheet) {
    return sheet->effort.moves - sheet->forfeits;
}

/* Such a one is most likely mistyped too, as `python3 absent.py` or with the wrong protocol; unless
 * it never moved in the resumed games either. Returns -1 if there is none. */
static int find_program_that_has_not_moved(const Arena *arena) {
    for (int i = 0; i < arena->contest->player_count; i++) {
        const Sheet *now = &arena->contest->sheets[i], *then = &arena->resumed[i];
        bool is_as_before = then->forfeits && !moves_made(then);
        if (player_is_program(&arena->contest->players[i]) && now->forfeits > then->forfeits &&
            moves_made(now) == moves_made(then) && !is_as_before)
            return i;
    }
    return -1;
}

/* Whether the games so far may replace what the files hold, or be added to it. If they never may,
 * the run has failed. */
static bool may_begin_writing(Arena *arena, bool is_last_chance) {
    if (!is_last_chance && !all_have_played(arena))
        return false;
    int suspect = find_program_that_has_not_moved(arena);
    const Output *at_stake = output_holds_lines(&arena->games) ? &arena->games : &arena->positions;
    if (suspect < 0 || !output_holds_lines(at_stake))
        return true;
    if (is_last_chance || !sheet_games(&arena->resumed[suspect]) ||
        games_played_now(arena, suspect) >= GAMES_OF_GRACE) {
        report_trouble("%s has not made a move, so %s is left as it was. To play all the same, "
                       "give --%s a new file",
                       arena->contest->players[suspect].name, at_stake->path, at_stake->flag);
        arena->status = EXIT_FAILURE;
    }
    return false;
}

static void write_games(Arena *arena, bool is_last_chance) {
    if (!arena->games.unwritten.size && !arena->positions.unwritten.size)
        return;
    arena->is_writing = arena->is_writing || may_begin_writing(arena, is_last_chance);
    if (arena->is_writing && !(output_write(&arena->games) && output_write(&arena->positions)))
        arena->status = EXIT_FAILURE;
}

/* Without waiting for its place in the order, since the games before it may be slow. */
static void stop_if_hopeless(void *context, Bout *bout) {
    Arena *arena = context;
    if ((bout->is_hopeless || bout->ending == BOUT_TROUBLE) && halt_now()) {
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
            lines_add_game(&arena->games.unwritten, contest, bout);
        if (contest->positions)
            lines_add_positions(&arena->positions.unwritten, bout);
    }
    write_games(arena, false);
    report_progress(contest, &arena->workers);
    if (arena->status == EXIT_FAILURE)
        halt_now();
    else if (contest_is_decided(contest) && halt_now())
        arena->status = EXIT_SUCCESS;
}

static void play_the_rest(Arena *arena) {
    const Contest *contest = arena->contest;
    long planned = contest_planned_games(contest);
    size_t size = (size_t)contest->player_count * sizeof(Sheet);
    arena->resumed = memcpy(memory_new(size), contest->sheets, size);
    arena->workers = (Workers){contest->jobs, contest->player_count, planned,
                               .counted = contest->games, .told = contest->games};
    workers_begin(&arena->workers);
    workers_play(&arena->workers, &(Batch){arena, planned - contest->games, .in_pairs = true,
                                           make_game, stop_if_hopeless, count_pair});
    workers_end(&arena->workers);
    if (arena->status != EXIT_FAILURE)
        write_games(arena, true); /* it may have been interrupted before all had played */
    free(arena->resumed);
}

int arena_run(Contest *contest) {
    contest->sheets = memory_new((size_t)contest->player_count * sizeof(Sheet));
    Arena arena = {contest, .status = EXIT_INTERRUPTED, schedule_begin(contest),
                   .games = {"out", contest->out}, .positions = {"positions", contest->positions}};
    if (contest->resumes &&
        !resume_contest(contest, &arena.schedule, &arena.games, &arena.positions))
        arena.status = EXIT_FAILURE;
    else if (contest_is_decided(contest))
        arena.status = EXIT_SUCCESS;
    else
        play_the_rest(&arena);
    bool are_games_closed = output_close(&arena.games);
    if (!output_close(&arena.positions) || !are_games_closed)
        arena.status = EXIT_FAILURE;
    schedule_free(&arena.schedule);
    return arena.status;
}
