#include "server/programs/host/reports.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#include "api/emit.h"
#include "api/fields.h"
#include "api/match_view.h"
#include "common/memory.h"
#include "common/now.h"
#include "server/base/thread.h"

enum { MOVES_AT_ONCE = 64, REPORTED_EVERY_MS = 250 };

struct Reports {
    Task *task;
    const Bout *bout;
    pthread_t thread;
    bool has_thread;
    int sent_plies;      /* the thread's, until it has ended; and so is `outcome` */
    TaskOutcome outcome; /* of the last report */

    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    /* The bout never changes its `choices` and `timings` below this, so they need no lock. */
    int played_plies;
    bool is_idle, is_over;
};

/* The body is left open. */
static void emit_moves(Buffer *out, const Bout *bout, int from_ply, int to_ply) {
    emit_object(out, NULL);
    emit_integer(out, "ply", from_ply);
    emit_list(out, "moves");
    for (int ply = from_ply; ply < to_ply; ply++) {
        char move[GAME_MOVE_TEXT_SIZE];
        bout->record.match.game->format_move(bout->choices[ply].move, move);
        emit_object(out, NULL);
        emit_text(out, "move", move);
        emit_integer(out, "think_ms", bout->timings[ply].think_ms);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_ending(Buffer *out, const Bout *bout) {
    if (bout->ending != BOUT_PLAYED_OUT) {
        emit_object(out, "failure");
        emit_text(out, "cause",
                  bout->ending == BOUT_TIMED_OUT ? "timeout"
                                                 : RESIGN_CAUSE_NAMES[bout->record.resign_cause]);
        emit_text_or_null(out, "detail", bout->detail);
        emit_object_end(out);
    }
    emit_object(out, "logs");
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (bout->logs[side])
            emit_text(out, side_name(side), bout->logs[side]);
    emit_object_end(out);
}

static void send_moves(Reports *reports, int plies, bool is_the_end) {
    do {
        int to_ply = MIN(plies, reports->sent_plies + MOVES_AT_ONCE);
        Buffer body = {0};
        emit_moves(&body, reports->bout, reports->sent_plies, to_ply);
        if (is_the_end && to_ply == plies)
            emit_ending(&body, reports->bout);
        emit_object_end(&body);
        reports->outcome = task_report(reports->task, body.data);
        reports->sent_plies = to_ply;
        buffer_free(&body);
    } while (reports->outcome == TASK_DONE && reports->sent_plies < plies);
}

/* Returns how many plies have been played, once a report is due; or 0 once the bout is over. */
static int await_moves(Reports *reports) {
    int64_t due_ms = now_steady_ms() + REPORTED_EVERY_MS;
    pthread_mutex_lock(&reports->lock);
    for (int64_t left_ms; !reports->is_over && (left_ms = due_ms - now_steady_ms()) > 0;)
        thread_condition_wait(&reports->has_changed, &reports->lock, left_ms);
    reports->is_idle = true;
    while (!reports->is_over && reports->played_plies == reports->sent_plies)
        pthread_cond_wait(&reports->has_changed, &reports->lock);
    reports->is_idle = false;
    int plies = reports->is_over ? 0 : reports->played_plies;
    pthread_mutex_unlock(&reports->lock);
    return plies;
}

static void *report_live(void *argument) {
    Reports *reports = argument;
    for (int plies; reports->outcome == TASK_DONE && (plies = await_moves(reports));)
        send_moves(reports, plies, false);
    if (reports->outcome == TASK_CLOSED || reports->outcome == TASK_DROPPED)
        eventfd_write(reports->task->cancel, 1);
    return NULL;
}

/* The move that ends the game is kept back, since the logs must go with it. */
static void note_move(void *context, const Bout *bout, const char *move, int64_t think_ms) {
    (void)move;
    (void)think_ms;
    Reports *reports = context;
    if (match_is_over(&bout->record.match))
        return;
    pthread_mutex_lock(&reports->lock);
    reports->played_plies = bout->record.match.ply;
    if (reports->is_idle)
        pthread_cond_signal(&reports->has_changed);
    pthread_mutex_unlock(&reports->lock);
}

Reports *reports_begin(Task *task, Bout *bout) {
    Reports *reports = memory_new(sizeof *reports);
    int ply = bout->record.match.ply;
    *reports = (Reports){task,
                         bout,
                         .sent_plies = ply,
                         .outcome = TASK_DONE,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .played_plies = ply};
    thread_condition_init(&reports->has_changed);
    bout->on_move = note_move;
    bout->context = reports;
    /* Without it, all the moves go at the end. */
    reports->has_thread = thread_try_start(&reports->thread, "reports", report_live, reports);
    return reports;
}

static bool has_result_to_send(const Reports *reports) {
    const Bout *bout = reports->bout;
    if (bout->ending == BOUT_RESIGNED)
        return task_may_blame(reports->task);
    return bout->ending == BOUT_PLAYED_OUT || bout->ending == BOUT_TIMED_OUT;
}

TaskOutcome reports_end(Reports *reports) {
    pthread_mutex_lock(&reports->lock);
    reports->is_over = true;
    pthread_cond_signal(&reports->has_changed);
    pthread_mutex_unlock(&reports->lock);
    if (reports->has_thread)
        pthread_join(reports->thread, NULL);
    if (reports->outcome == TASK_DONE && has_result_to_send(reports))
        send_moves(reports, reports->bout->record.match.ply, true);
    else if (reports->outcome != TASK_TRY_AGAIN)
        reports->outcome = TASK_DROPPED;
    TaskOutcome outcome = reports->outcome;
    pthread_cond_destroy(&reports->has_changed);
    free(reports);
    return outcome;
}

void reports_give_back(Task *task, Side not_built) {
    Buffer body = {0};
    emit_object(&body, NULL);
    emit_integer(&body, "ply", field_integer(json_object_get(task->json, "match"), "ply", 0));
    emit_object(&body, "failure");
    emit_text(&body, "cause", not_built == SIDE_NONE ? "host" : "not_built");
    emit_text(&body, "side", side_name(not_built));
    emit_object_end(&body);
    emit_object_end(&body);
    task_report(task, body.data);
    buffer_free(&body);
}
