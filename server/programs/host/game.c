#include "server/programs/host/game.h"

#include "api/fields.h"
#include "server/base/secrets.h"
#include "server/programs/host/reports.h"

typedef struct {
    Task *task;
    const json_t *match;
    MatchSettings settings;
    Buffer opening;
    Player players[2]; /* by side, as `builds` */
    const Build *builds[2];
} Table;

/* From the match's `players` or `player_ids`. A hosted match has one seat a side. */
static const char *seated(const json_t *match, const char *field, Side side) {
    const char *text = json_string_value(
        json_array_get(json_object_get(json_object_get(match, field), side_name(side)), 0));
    return text ? text : "";
}

static void print_game(const Table *table, const char *what) {
    printer_print(table->task->host->printer, "game %s: %s against %s: %s", table->task->id,
                  seated(table->match, "players", SIDE_X), seated(table->match, "players", SIDE_O),
                  what);
}

static void print_result(const Table *table, const Bout *bout, TaskOutcome outcome) {
    const Match *match = &bout->record.match;
    Buffer result = {0};
    if (match->winner == SIDE_NONE)
        buffer_text(&result, "drawn");
    else
        buffer_format(&result, "%s won", table->players[match->winner].name);
    buffer_format(&result, " (%s), at ply %d%s%s%s",
                  bout->ending == BOUT_TIMED_OUT ? MATCH_BY_TIMEOUT : match->reason, match->ply,
                  *bout->detail ? ". " : "", bout->detail, task_remark(outcome));
    print_game(table, result.data);
    buffer_free(&result);
}

static TaskOutcome give_back(const Table *table, Side not_built, const char *why) {
    reports_give_back(table->task, not_built);
    Buffer what = {0};
    buffer_text(&what, "to be played again, since ");
    if (not_built != SIDE_NONE)
        buffer_format(&what, "the program of %s ", seated(table->match, "players", not_built));
    buffer_text(&what, why);
    print_game(table, what.data);
    buffer_free(&what);
    return TASK_DROPPED;
}

/* TASK_DONE if that side is ready to play. */
static TaskOutcome seat_player(Table *table, Side side) {
    const json_t *entrant = json_object_get(table->task->json, side_name(side));
    const json_t *program = json_object_get(entrant, "program");
    int64_t level = field_integer(entrant, "computer", 0);
    if (program) {
        const Build *build = table->builds[side] = task_build(table->task, program);
        if (!build)
            return TASK_TRY_AGAIN;
        if (build->status != BUILD_READY && !task_may_blame(table->task))
            return TASK_DROPPED;
        if (build->status != BUILD_READY)
            return give_back(table, side, "does not build here");
        table->players[side] = task_player(program, build, side);
    } else if (level >= 1 && level <= ENGINE_LEVELS) {
        table->players[side] = (Player){side, PLAYER_LEVEL, level, .timing = TIMED_BY_CPU};
    } else {
        return task_meet_trouble(table->task, "this release cannot play one of its sides");
    }
    table->players[side].name = seated(table->match, "players", side);
    return TASK_DONE;
}

static Bout *make_bout(const Table *table) {
    const json_t *match = table->match;
    Bout *bout = bout_new(&table->settings, table->opening.data, &table->players[SIDE_X],
                          &table->players[SIDE_O], secret_draw(NULL, UINT32_MAX));
    bout_identify(
        bout,
        &(BoutIdentity){table->task->id,
                        field_text(match, "tournament"),
                        {seated(match, "player_ids", SIDE_X), seated(match, "player_ids", SIDE_O)},
                        .round = (int)field_integer(match, "round", 0),
                        .first_move_ms = field_integer(table->task->json, "first_move_ms", 0)});
    return bout;
}

static TaskOutcome play(const Table *table) {
    Bout *bout = make_bout(table);
    Reports *reports = reports_begin(table->task, bout);
    task_play(table->task, bout);
    TaskOutcome outcome = reports_end(reports);
    bool is_refused = outcome == TASK_TRY_AGAIN;
    if (bout->ending == BOUT_TROUBLE)
        outcome = task_meet_trouble(table->task, "%s", bout->failure);
    if (outcome == TASK_DONE || outcome == TASK_CLOSED)
        print_result(table, bout, outcome);
    else if (outcome == TASK_DROPPED)
        print_game(table, "dropped, since it is no longer this host's");
    else if (is_refused ||
             match_own_plies(&bout->record.match)) /* the server may have some moves */
        outcome = give_back(table, SIDE_NONE, "this host has had trouble");
    bout_free(bout);
    return outcome;
}

static TaskOutcome prepare_and_play(Table *table) {
    const json_t *match = table->match;
    /* As when the site was restored from a backup. The programs' memory of those moves is gone. */
    if (field_integer(match, "ply", 0) > field_integer(match, "opening_plies", 0))
        return give_back(table, SIDE_NONE, "it was broken off");
    if (!task_read_settings(table->task, match, &table->settings) ||
        !task_read_opening(table->task, &table->settings, &table->opening))
        return TASK_TRY_AGAIN;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        TaskOutcome outcome = seat_player(table, side);
        if (outcome != TASK_DONE)
            return outcome;
    }
    return play(table);
}

TaskOutcome game_do(Task *task) {
    Table table = {task, json_object_get(task->json, "match")};
    TaskOutcome outcome = prepare_and_play(&table);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        building_release(task->host->settings->builder, table.builds[side]);
    buffer_free(&table.opening);
    return outcome;
}
