#include "server/programs/host/trial_log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "api/unicode.h"
#include "common/memory.h"
#include "server/programs/host/task.h"

enum {
    BUILD_OUTPUT_SIZE = 16 * 1024, /* beside a game's; the first warnings say the most */
    AMPLE_START_MS = 3000,         /* any language starts within this */
};

static void advise_on_protocol(Buffer *log, const TrialFacts *facts) {
    const Bout *bout = facts->bout;
    if (player_protocol(bout->players[facts->side]) == PROTOCOL_CODINGAME)
        buffer_text(
            log,
            "- It was handed in for CodinGame's protocol, in which it reads rows and columns, and "
            "answers "
            "with \"row col\". If it reads a line of JSON, hand it in again with protocol=json.\n");
    else if (protocol_plays(PROTOCOL_CODINGAME, bout->record.match.game))
        buffer_text(log, "- It was handed in for the json protocol, in which it reads one line of "
                         "JSON a turn, and "
                         "answers with one of its legal_moves. If it was written for CodinGame, "
                         "hand it in again with protocol=codingame.\n");
}

/* A program that has made a move is past these mistakes. */
static void advise_on_first_move(Buffer *log, const TrialFacts *facts) {
    const Bout *bout = facts->bout;
    if (bout->ending == BOUT_TIMED_OUT || bout->record.resign_cause == CAUSE_NO_ANSWER) {
        if (facts->first_move_ms < AMPLE_START_MS)
            buffer_format(log,
                          "- Its first move had %" PRId64
                          " ms, which include the start of the program and of any interpreter. "
                          "Load less at the start, or ask the organiser for a larger "
                          "first_move_extra_ms in the clock.\n",
                          facts->first_move_ms);
        buffer_text(log, "- End each move with a newline, and flush standard output after it. "
                         "Read one turn at a time: the input ends only with the game.\n");
    }
    advise_on_protocol(log, facts);
}

static void write_failure(Buffer *log, const TrialFacts *facts) {
    const Bout *bout = facts->bout;
    const Match *match = &bout->record.match;
    buffer_format(log, "It failed its trial game against random moves, at ply %d. %s%s\n",
                  match->ply, bout->detail,
                  *bout->detail && bout->detail[strlen(bout->detail) - 1] != '.' ? "." : "");
    if (strstr(bout->failure, PROTOCOL_OWN_BOARD))
        buffer_text(log, "- This tournament has openings. " PROTOCOL_OWN_BOARD ".\n");
    else if (match_own_plies(match) < 2)
        advise_on_first_move(log, facts);
    if (bout->record.resign_cause == CAUSE_ILLEGAL_MOVE)
        buffer_text(
            log,
            "- Print only moves on standard output. Anything else belongs on standard error.\n");
    if (bout->ending == BOUT_TIMED_OUT && facts->capped_turn_ms)
        buffer_format(
            log,
            "- A trial gives a turn %d ms at most, though this tournament's games give more. "
            "A program that thinks for longer must go by the clock that it is shown.\n",
            facts->capped_turn_ms);
}

static void write_success(Buffer *log, const TrialFacts *facts) {
    const Effort *effort = &facts->bout->efforts[facts->side];
    if (facts->was_cut_short)
        buffer_format(log,
                      "It has passed its trial game against random moves, which was stopped after "
                      "%.0f s of thought.",
                      effort->total_ms / 1000);
    else
        buffer_text(log, "It has finished its trial game against random moves.");
    buffer_format(log, " It made %ld moves, and the slowest took %.0f ms.\n", effort->moves,
                  effort->longest_ms);
}

static void write_start(Buffer *log, const char *text, size_t room) {
    size_t size = strlen(text), kept = unicode_cut(text, size, room);
    buffer_add(log, text, kept);
    buffer_text(log, kept < size                      ? "\n[The rest is left out.]\n"
                     : kept && text[kept - 1] != '\n' ? "\n"
                                                      : "");
}

static void write_end(Buffer *log, const char *text, size_t room) {
    size_t size = strlen(text);
    const char *start = text + size - MIN(size, room);
    while ((*start & 0xC0) == 0x80) /* within a character */
        start++;
    buffer_text(log, start);
}

/* After a failure the runner ends them with a line of its own, which the verdict has said already.
 */
static void write_errors(Buffer *log, const TrialFacts *facts) {
    const Bout *bout = facts->bout;
    char *errors = memory_copy_text(bout->logs[facts->side]);
    char *last_line = errors + task_find_last_line(errors);
    if (*bout->detail && strstr(last_line, bout->detail))
        *last_line = '\0';
    if (*errors) {
        buffer_text(log, "\nThe end of its standard error:\n");
        write_end(log, errors, SANDBOX_LOG_SIZE - log->size);
    }
    free(errors);
}

char *trial_log_write(const TrialFacts *facts) {
    Buffer log = {0};
    const char *built = facts->build->log;
    if (!facts->bout) {
        buffer_text(&log, "It could not be built.\n\n");
        write_end(&log, built, SANDBOX_LOG_SIZE - log.size);
        return log.data;
    }
    (facts->bout->ending == BOUT_PLAYED_OUT ? write_success : write_failure)(&log, facts);
    if (*built) {
        buffer_text(&log, "\nIts build:\n");
        write_start(&log, built, BUILD_OUTPUT_SIZE);
    }
    write_errors(&log, facts);
    return log.data;
}
