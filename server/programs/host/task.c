#include "server/programs/host/task.h"

#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>

#include "api/clock_fields.h"
#include "api/fields.h"
#include "api/game_view.h"
#include "api/opening.h"
#include "server/base/secrets.h"
#include "server/programs/halt.h"

enum { BLAME_DELAY_MS = 50 };

TaskOutcome task_meet_trouble(Task *task, const char *format, ...) {
    if (halt_is_set() || task->host->has_failed || task_is_cancelled(task, 0))
        return TASK_DROPPED;
    char reason[512];
    va_list values;
    va_start(values, format);
    vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    Host *host = task->host;
    printer_log(host->printer, "%s %s: trouble on this host, which costs no entrant anything: %s",
                task->kind, task->id, reason);
    if (!trouble_note(&host->trouble) && !atomic_exchange(&host->has_failed, true))
        printer_log(host->printer, "giving up after %d s of trouble: %s", TROUBLE_PATIENCE_S,
                    reason);
    return TASK_TRY_AGAIN;
}

bool task_is_cancelled(const Task *task, int wait_ms) {
    return poll(&(struct pollfd){task->cancel, POLLIN}, 1, wait_ms) > 0;
}

/* A service manager, or a machine that shuts down, signals all processes alike. A program may die
 * of that a moment before we hear of it. */
bool task_may_blame(const Task *task) {
    return !task_is_cancelled(task, BLAME_DELAY_MS) && !halt_is_set();
}

bool task_read_settings(Task *task, const json_t *from, MatchSettings *settings) {
    Problem problem;
    *settings = (MatchSettings){game_find(field_text_or_empty(from, "game"))};
    if (!settings->game)
        task_meet_trouble(task, "this release does not know the game %s",
                          field_text_or_empty(from, "game"));
    else if (!game_options_read(settings->game, json_object_get(from, "options"),
                                &settings->options, &problem) ||
             !clock_fields_read(from, &settings->clock, &problem))
        task_meet_trouble(task, "this release cannot read the settings: %s", problem.detail);
    else
        return true;
    return false;
}

bool task_read_opening(Task *task, const MatchSettings *settings, Buffer *moves) {
    Match position = match_new(settings->game, &settings->options, settings->clock);
    Problem problem;
    if (moves_replay(&position, json_object_get(task->json, "opening"), false, moves, &problem))
        return true;
    task_meet_trouble(task, "this release cannot play the opening: %s", problem.detail);
    return false;
}

static bool has_sha256(Span file, const char *wanted) {
    char sha256[RECORD_SHA256_SIZE];
    secret_sha256(file.bytes, file.size, sha256);
    return !strcmp(sha256, wanted);
}

static const Build *fetch_and_build(Task *task, const json_t *program) {
    const HostSettings *settings = task->host->settings;
    const char *id = field_text_or_empty(program, "id");
    char path[HOST_PATH_SIZE];
    snprintf(path, sizeof path, "/v1/programs/%s/file", id);
    Span file;
    if (client_download(task->client, path, &file).status != 200)
        task_meet_trouble(task, "cannot fetch the program %s: %s", id,
                          client_trouble(task->client));
    else if (!has_sha256(file, field_text_or_empty(program, "sha256")))
        task_meet_trouble(task, "the program %s has arrived with another sha256", id);
    else
        return building_make(settings->builder, file, field_text_or_empty(program, "filename"),
                             &settings->bounds, true, task->cancel);
    return NULL;
}

size_t task_find_last_line(const char *log) {
    size_t start = strlen(log);
    while (start && log[start - 1] == '\n')
        start--;
    while (start && log[start - 1] != '\n')
        start--;
    return start;
}

const Build *task_build(Task *task, const json_t *program) {
    const HostSettings *settings = task->host->settings;
    const Build *build = building_find(settings->builder, field_text_or_empty(program, "sha256"),
                                       field_text_or_empty(program, "filename"), &settings->bounds);
    if (!build)
        build = fetch_and_build(task, program);
    if (!build || (build->status != BUILD_TROUBLE && build->status != BUILD_WOKEN))
        return build;
    /* The last line is ours, and says why. Those before it are the compiler's. */
    task_meet_trouble(task, "cannot build: %s", build->log + task_find_last_line(build->log));
    building_release(settings->builder, build);
    return NULL;
}

Player task_player(const json_t *program, const Build *build, Side side) {
    bool is_codingame = field_is(program, "protocol", PROTOCOL_NAMES[PROTOCOL_CODINGAME]);
    return (Player){side, is_codingame ? PLAYER_PROGRAM : PLAYER_JSON,
                    .name = field_text_or_empty(program, "player"), .launch = &build->launch};
}

void task_play(const Task *task, Bout *bout) {
    Engine *engines[2] = {0};
    bout->cancel = task->cancel;
    bout_play(bout, engines);
    free(engines[SIDE_X]);
    free(engines[SIDE_O]);
}

TaskOutcome task_report(Task *task, const char *body) {
    long status = client_request(task->client, task->path, body).status;
    if (status == 204)
        return TASK_DONE;
    if (status == 404)
        return TASK_CLOSED;
    if (!status || status == 409)
        return TASK_DROPPED;
    return task_meet_trouble(task, "the server refuses a report: %s", client_trouble(task->client));
}
