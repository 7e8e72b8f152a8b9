/* A trial is as like the tournament's games as can be, so that what passes it can play them. But it
 * must not keep a job for long, whatever the clock: so a turn has LONGEST_TURN_MS at most, and a
 * program that has thought for LONGEST_THOUGHT_MS without a fault has passed. The file's digest
 * seeds it, so that handing the same file in again is not a second throw of the dice. */
#include "server/programs/host/trial.h"

#include <stdlib.h>
#include <sys/param.h>

#include "api/emit.h"
#include "api/fields.h"
#include "api/opening.h"
#include "rules/options.h"
#include "server/programs/host/trial_log.h"
#include "server/programs/seen.h"

enum { LONGEST_TURN_MS = 10000, LONGEST_THOUGHT_MS = 60000 };

typedef struct {
    Task *task;
    const json_t *program;
    Random random;
    MatchSettings settings;
    Buffer opening;
    Player players[2];
    Bout *bout;
    int64_t
        withheld_ms; /* of the program's time for the whole game: what is not on its clock yet */
    TrialFacts facts;
} Trial;

static void cap_clock(Trial *trial) {
    ClockControl *clock = &trial->settings.clock;
    if (clock_budget_ms(clock) + clock->first_move_extra_ms > LONGEST_TURN_MS)
        trial->facts.capped_turn_ms = LONGEST_TURN_MS;
    trial->withheld_ms = MAX(clock->initial_ms - LONGEST_TURN_MS, 0);
    clock->initial_ms -= trial->withheld_ms;
    clock->per_move_ms = MIN(clock->per_move_ms, LONGEST_TURN_MS);
    clock->first_move_extra_ms =
        MIN(clock->first_move_extra_ms, LONGEST_TURN_MS - clock_budget_ms(clock));
    int64_t first_ms = clock_budget_ms(clock) + clock->first_move_extra_ms;
    trial->facts.first_move_ms =
        MIN(first_ms, field_integer(trial->task->json, "first_move_ms", first_ms));
}

/* The program has as much time for the whole game as the tournament gives, a turn's worth at a
 * time. */
static void top_up_clock(Trial *trial) {
    int64_t *left_ms = &trial->bout->record.match.clock.left_ms[trial->facts.side];
    int64_t whole_ms = *left_ms + trial->withheld_ms;
    *left_ms = MIN(whole_ms, LONGEST_TURN_MS);
    trial->withheld_ms = whole_ms - *left_ms;
    if (trial->withheld_ms)
        trial->facts.capped_turn_ms = LONGEST_TURN_MS;
}

static void after_move(void *context, const Bout *bout, const char *move, int64_t think_ms) {
    (void)move;
    (void)think_ms;
    Trial *trial = context;
    Match *match = &trial->bout->record.match;
    top_up_clock(trial);
    if (!match_is_over(match) && bout->efforts[trial->facts.side].total_ms >= LONGEST_THOUGHT_MS) {
        trial->facts.was_cut_short = true;
        match_finish(match, SIDE_NONE, MATCH_BY_ADJUDICATION, match->clock.started_ms);
    }
}

static bool is_never_used(void *context, const DrawnOpening *opening) {
    (void)context;
    (void)opening;
    return false;
}

static void draw_opening(Trial *trial) {
    const Game *game = trial->settings.game;
    int64_t plies = field_integer(trial->task->json, "opening_plies", 0);
    OpeningRequest request = {game, .plies = (int)MIN(plies, OPENING_MAX_DRAWN_PLIES),
                              .is_used = is_never_used};
    game->start(&request.start, &trial->settings.options);
    DrawnOpening opening = opening_draw(&request, &trial->random);
    char moves[DRAWN_OPENING_TEXT_SIZE];
    buffer_add(&trial->opening, moves, opening_format(game, &opening, moves));
}

/* False has met trouble. */
static bool set_up(Trial *trial) {
    Task *task = trial->task;
    if (!task_read_settings(task, task->json, &trial->settings))
        return false;
    options_complete(trial->settings.game, &trial->settings.options, random_draw, &trial->random);
    cap_clock(trial);
    if (!task_read_opening(task, &trial->settings, &trial->opening))
        return false;
    if (!trial->opening.size)
        draw_opening(trial);
    return true;
}

static Side side_after(const char *moves) {
    Side side = SIDE_X;
    for (char move[GAME_MOVE_TEXT_SIZE]; match_next_move_text(&moves, move);)
        side = side_other(side);
    return side;
}

static void play(Trial *trial) {
    /* It moves first, or the game might be over before it has run at all. */
    Side side = trial->facts.side = side_after(trial->opening.data), other = side_other(side);
    trial->players[side] = task_player(trial->program, trial->facts.build, side);
    trial->players[other] =
        (Player){other, PLAYER_RANDOM, .name = "random", .timing = TIMED_BY_CPU};
    Bout *bout = bout_new(&trial->settings, trial->opening.data, &trial->players[SIDE_X],
                          &trial->players[SIDE_O], random_next(&trial->random));
    BoutIdentity identity = {
        "trial", field_text_or_empty(json_object_get(trial->task->json, "tournament"), "id"),
        .round = 1, .first_move_ms = trial->facts.first_move_ms};
    identity.player_ids[side] = field_text_or_empty(trial->program, "player_id");
    identity.player_ids[other] = "random";
    bout_identify(bout, &identity);
    bout->on_move = after_move;
    bout->context = trial;
    trial->facts.bout = trial->bout = bout;
    task_play(trial->task, bout);
}

static void print_verdict(const Trial *trial, bool is_ready, TaskOutcome outcome) {
    const Build *build = trial->facts.build;
    Buffer verdict = {0};
    if (is_ready)
        buffer_text(&verdict, "ready");
    else if (trial->bout)
        buffer_format(&verdict, "failed. %s", trial->bout->detail);
    else if (build->status == BUILD_LACKS_LANGUAGE)
        buffer_format(&verdict, "this host lacks %s",
                      build->language ? build->language : "its language");
    else
        buffer_text(&verdict, "failed. It could not be built");
    printer_print(trial->task->host->printer, "trial %s: %s of %s: %s%s", trial->task->id,
                  field_text_or_empty(trial->program, "filename"),
                  field_text_or_empty(trial->program, "player"), verdict.data,
                  task_remark(outcome));
    buffer_free(&verdict);
}

static TaskOutcome report(const Trial *trial) {
    const Build *build = trial->facts.build;
    bool is_ready = trial->bout && trial->bout->ending == BOUT_PLAYED_OUT;
    if (!is_ready && !task_may_blame(trial->task))
        return TASK_DROPPED;
    const char *failure = build->status == BUILD_LACKS_LANGUAGE ? "lacks_language" : "failed";
    char *log = trial_log_write(&trial->facts);
    Buffer body = {0};
    emit_object(&body, NULL);
    emit_text(&body, "status", is_ready ? "ready" : failure);
    emit_text(&body, "language", build->language);
    emit_text(&body, "log", log);
    emit_object_end(&body);
    TaskOutcome outcome = task_report(trial->task, body.data);
    if (outcome == TASK_DONE || outcome == TASK_CLOSED)
        print_verdict(trial, is_ready, outcome);
    buffer_free(&body);
    free(log);
    return outcome;
}

static TaskOutcome try_build(Trial *trial) {
    if (trial->facts.build->status == BUILD_READY)
        play(trial);
    if (trial->bout && trial->bout->ending == BOUT_CANCELLED)
        return TASK_DROPPED;
    if (trial->bout && trial->bout->ending == BOUT_TROUBLE)
        return task_meet_trouble(trial->task, "%s", trial->bout->failure);
    return report(trial);
}

TaskOutcome trial_do(Task *task) {
    const json_t *program = json_object_get(task->json, "program");
    Trial trial = {task, program, {digest_of_text(field_text_or_empty(program, "sha256"))}};
    trial.facts.build = set_up(&trial) ? task_build(task, program) : NULL;
    TaskOutcome outcome = trial.facts.build ? try_build(&trial) : TASK_TRY_AGAIN;
    if (trial.bout)
        bout_free(trial.bout);
    building_release(task->host->settings->builder, trial.facts.build);
    buffer_free(&trial.opening);
    return outcome;
}
