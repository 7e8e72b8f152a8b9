#include "server/programs/arena/resume.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "api/fields.h"
#include "db/matches.h"
#include "server/programs/arena/lines.h"
#include "server/programs/arena/report.h"

/* One pass through the file. */
typedef struct {
    const Contest *contest;
    const Output *games;
    Schedule schedule;
    char *line;
    size_t capacity;
    bool is_refused;
} Reader;

__attribute__((format(printf, 2, 3))) static bool refuse(Reader *reader, const char *format, ...) {
    char cause[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    report_trouble("--resume: %s is left as it was, because line %ld %s", reader->games->path,
                   reader->schedule.made, cause);
    reader->is_refused = true;
    return false;
}

/* `what` reads on from "was played with ". */
static bool check_member(Reader *reader, const json_t *found, const json_t *wanted,
                         const char *name, const char *what) {
    const json_t *there = json_object_get(found, name), *here = json_object_get(wanted, name);
    if (json_equal(there, here))
        return true;
    if (!there)
        return refuse(reader, "is damaged: it has no \"%s\"", name);
    char *theirs = json_dumps(there, JSON_ENCODE_ANY), *ours = json_dumps(here, JSON_ENCODE_ANY);
    refuse(reader, "was played with %s: it has %s, and this run has %s", what, theirs, ours);
    free(theirs);
    free(ours);
    return false;
}

static bool check_sources(Reader *reader, const json_t *run) {
    const Contest *contest = reader->contest;
    for (int i = 0; i < contest->player_count; i++) {
        const Source *source = &contest->sources[i];
        const char *sha256 = field_list_item(run, "sha256", (size_t)i);
        if (source->path && (!sha256 || strcmp(sha256, source->sha256) != 0))
            return refuse(reader, "was played by another version of %s", source->path);
    }
    return true;
}

/* The causes come in the order that names a difference best: another seed gives other layouts too.
 */
static bool check_beginning(Reader *reader, const json_t *found, json_t *wanted) {
    const json_t *run = json_object_get(found, "run"), *our_run = json_object_get(wanted, "run");
    if (!run)
        return refuse(reader, "has no \"run\", so this release's arena did not write it");
    if (!json_equal(json_object_get(found, "seq"), json_object_get(wanted, "seq")))
        return refuse(reader, "is not game %ld: lines have been removed, added or sorted",
                      reader->schedule.made);
    json_t *opening = json_array();
    for (int ply = 0; ply < field_integer(found, "opening_plies", 0) && ply < GAME_MAX_PLIES; ply++)
        json_array_append(opening, json_array_get(json_object_get(found, "moves"), (size_t)ply));
    json_t *found_opening = json_pack("{so}", "moves", opening);
    bool is_same = check_member(reader, found, wanted, "game", "another --game") &&
                   check_member(reader, run, our_run, "players", "other players") &&
                   check_sources(reader, run) &&
                   check_member(reader, run, our_run, "seed", "another --seed") &&
                   check_member(reader, run, our_run, "cpu_time", "another --cpu-time") &&
                   check_member(reader, run, our_run, "sandbox", "another --sandbox") &&
                   check_member(reader, found, wanted, "clock", "another --clock") &&
                   check_member(reader, found, wanted, "options", "other --options") &&
                   check_member(reader, found_opening, wanted, "moves", "another opening");
    json_decref(found_opening);
    return is_same;
}

static bool is_of_this_run(Reader *reader, const json_t *found, const Bout *bout) {
    Buffer line = {0};
    lines_add_game(&line, reader->contest, bout);
    json_t *wanted = json_loadb(line.data, line.size, 0, NULL);
    bool is_same = check_beginning(reader, found, wanted);
    json_decref(wanted);
    buffer_free(&line);
    return is_same;
}

/* Those that follow the opening. */
static bool copy_moves(Bout *bout, const json_t *found) {
    Match *match = &bout->record.match;
    for (size_t ply = (size_t)match->ply; ply < field_list_size(found, "moves"); ply++) {
        const char *move = field_list_item(found, "moves", ply);
        const json_t *value = json_array_get(json_object_get(found, "values"), ply);
        double think_ms =
            json_number_value(json_array_get(json_object_get(found, "think_ms"), ply));
        char reason[GAME_REASON_SIZE];
        if (!move || !match_replay_move(match, move, reason))
            return false;
        match_record_add_move(&bout->record, move);
        bout->choices[ply].value = json_is_number(value) ? json_number_value(value) : NAN;
        Effort *effort = &bout->efforts[ply % 2];
        effort->moves++;
        effort->total_ms += think_ms;
        effort->longest_ms = fmax(effort->longest_ms, think_ms);
    }
    return true;
}

/* A game that the rules have not ended was lost by the side to move, which failed. */
static bool copy_result(Bout *bout, const json_t *found) {
    Match *match = &bout->record.match;
    const json_t *written = json_object_get(found, "result");
    GameResult result = match->game->result(&match->state);
    if (!result.reason) {
        Side loser = (Side)(match->ply % 2);
        result = (GameResult){field_text(written, "reason"), side_other(loser)};
        if (!field_is(written, "reason", MATCH_BY_RESIGNATION) &&
            !field_is(written, "reason", MATCH_BY_TIMEOUT) &&
            !field_is(written, "reason", MATCH_BY_FORFEIT))
            return false;
        snprintf(bout->failure, sizeof bout->failure, "failed in an earlier run");
        bout->efforts[loser].moves++;
    }
    match_finish(match, result.winner, result.reason, 0);
    return result.winner == SIDE_NONE ? !field_text(written, "winner")
                                      : field_is(written, "winner", side_name(result.winner));
}

/* A kill leaves the start of a line, and a power cut may leave zeroes. Any other text is
 * somebody's, and must not be cut off. Of a first line more is asked, since nothing else shows
 * whose file it is.
 */
static bool is_torn(const char *line, size_t size, bool is_first) {
    static const char START[] = "{\"seq\":1,";
    if (line[size - 1] == '\n')
        return false;
    return is_first ? memcmp(line, START, MIN(size, strlen(START))) == 0 : *line == '{' || !*line;
}

/* NULL at the end of the whole lines, or after a refusal. */
static Bout *read_game(Reader *reader) {
    ssize_t size = getline(&reader->line, &reader->capacity, reader->games->file);
    Bout *bout = schedule_next(&reader->schedule);
    json_t *found = size < 0 ? NULL : json_loadb(reader->line, (size_t)size, 0, NULL);
    bool is_whole = false;
    if (size < 0 && !feof(reader->games->file))
        refuse(reader, "cannot be read: %s", strerror(errno));
    else if (size >= 0 && !found &&
             !is_torn(reader->line, (size_t)size, reader->schedule.made == 1))
        refuse(reader, "is not a game in JSON");
    else if (found && is_of_this_run(reader, found, bout))
        is_whole = copy_moves(bout, found) && copy_result(bout, found)
                       ? reader->line[size - 1] == '\n'
                       : refuse(reader, "is damaged: its moves do not lead to its result");
    json_decref(found);
    if (is_whole)
        return bout;
    bout_free(bout);
    return NULL;
}

/* The second game is the first's `next`. */
static Bout *read_pair(Reader *reader) {
    Bout *first = read_game(reader);
    if (!first || (first->next = read_game(reader)))
        return first;
    bout_free(first);
    return NULL;
}

static void free_pair(Bout *first) {
    bout_free(first->next);
    bout_free(first);
}

static Reader begin_pass(const Contest *contest, const Output *games) {
    rewind(games->file);
    return (Reader){contest, games, schedule_begin(contest)};
}

static bool end_pass(Reader *reader) {
    schedule_free(&reader->schedule);
    free(reader->line);
    return !reader->is_refused;
}

/* What follows the last game of a run that needs no more. */
static bool deal_with_the_rest(Reader *reader, Output *games) {
    ssize_t size = getline(&reader->line, &reader->capacity, games->file);
    if (size > 0 && is_torn(reader->line, (size_t)size, false))
        return output_write(games); /* which cuts it off */
    if (size > 0)
        report_trouble("%s goes on after game %ld, where this run ends. The rest stays in it, and "
                       "does not count",
                       games->path, reader->contest->games);
    return true;
}

static bool count_games(Contest *contest, Output *games) {
    Reader reader = begin_pass(contest, games);
    for (Bout *first; !contest_is_decided(contest) && (first = read_pair(&reader));) {
        contest_add_pair(contest, first);
        free_pair(first);
        games->kept = ftello(games->file);
    }
    bool is_tidy = !contest_is_decided(contest) || deal_with_the_rest(&reader, games);
    return end_pass(&reader) && is_tidy;
}

/* A pass of its own, since any line might have had the file refused. */
static bool write_positions(const Contest *contest, const Output *games, Output *positions) {
    Reader reader = begin_pass(contest, games);
    bool is_written = true;
    for (Bout *first;
         is_written && reader.schedule.made < contest->games && (first = read_pair(&reader));) {
        lines_add_positions(&positions->unwritten, first);
        lines_add_positions(&positions->unwritten, first->next);
        free_pair(first);
        is_written = output_write(positions);
    }
    return end_pass(&reader) && is_written;
}

bool resume_contest(Contest *contest, Schedule *schedule, Output *games, Output *positions) {
    struct stat file;
    if (stat(games->path, &file) != 0)
        return true;
    if (!S_ISREG(file.st_mode)) {
        report_trouble("--resume: %s cannot be read back, since it is no plain file", games->path);
        return false;
    }
    if (!output_reopen(games) || !count_games(contest, games) ||
        (positions->path && !write_positions(contest, games, positions)))
        return false;
    while (schedule->made < contest->games)
        bout_free(schedule_next(schedule));
    if (contest->games && !contest_is_decided(contest))
        report_trouble("going on after the %ld games of %s", contest->games, games->path);
    return true;
}
