#include "server/programs/bot/seat.h"

#include <inttypes.h>
#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "api/emit.h"
#include "api/fields.h"
#include "api/match_view.h"
#include "common/now.h"
#include "server/base/awake.h"
#include "server/base/log.h"
#include "server/programs/log_tail.h"

enum {
    LATE_PATIENCE_MS = 2000, /* to learn by how much a program is too slow */
    RETRY_MS = 250,
};

typedef struct {
    Link *link;
    const BotSettings *settings;
    Program program;
    int next_ply; /* our side's next turn, as far as the program knows */
    bool astray;  /* its own board differs from the match's, through no fault of its own */
    bool has_had_trouble;
} Sitting;

/* Outside the sandbox, its standard error has gone to ours all along. */
static void stop_and_show_log(Sitting *seat) {
    const Bot *bot = seat->link->bot;
    if (bot->launch && seat->program.pid) {
        char *log = program_stop_with_log(&seat->program, NULL), *tail = log_tail(log, bot->prefix);
        fputs(tail, stderr);
        free(tail);
        free(log);
    }
    program_stop(&seat->program);
}

/* This machine has failed, as for want of memory. That is no reason for the program to resign. */
static void try_again_soon(Sitting *seat) {
    Link *link = seat->link;
    if (!seat->has_had_trouble)
        bot_report(link->bot, link->id, "the program %s; trying again", seat->program.error);
    seat->has_had_trouble = true;
    program_stop(&seat->program);
    if (poll(&(struct pollfd){link->wake, POLLIN}, 1, RETRY_MS) > 0)
        link_await_news(link);
}

static void resign(Sitting *seat, ProgramStatus failure) {
    Link *link = seat->link;
    bot_report(link->bot, link->id, "the program %s%s", seat->program.error,
               link_is_live(link) ? "; resigning" : "");
    stop_and_show_log(seat);
    if (!link_is_live(link))
        return;
    char detail[PROGRAM_DETAIL_SIZE];
    const char *cause = RESIGN_CAUSE_NAMES[program_explain(&seat->program, failure, detail)];
    Answer answer = link_act(link, "resign", json_pack("{ssss}", "cause", cause, "detail", detail));
    link->closed |= answer.status != 200;
}

/* PROGRAM_WOKEN means that no answer is wanted any more. A clock is left to the server, which
 * alone knows how much of the time is charged. */
static ProgramStatus await_move(Sitting *seat) {
    Link *link = seat->link;
    int64_t deadline_ms =
        clock_is_timed(&link->view.clock) ? 0 : awake_ms() + seat->settings->untimed_turn_s * 1000L;
    while (link_is_live(link) || (link->view.lost_on_time && !link->closed)) {
        /* A class's next game may have begun, and needs the core. */
        if (link->view.lost_on_time && link->bot->launch)
            return program_fail(&seat->program, PROGRAM_TIMED_OUT,
                                "did not answer before its clock ran out");
        if (link->view.lost_on_time && !deadline_ms)
            deadline_ms = awake_ms() + LATE_PATIENCE_MS;
        ProgramStatus status = protocol_await_move(
            &seat->program, seat->settings->protocol,
            deadline_ms ? MAX(deadline_ms - awake_ms(), 0) : PROGRAM_NO_TIMEOUT, link->wake);
        if (status == PROGRAM_TIMED_OUT && link->view.lost_on_time)
            return program_fail(&seat->program, status,
                                "did not answer before its clock ran out, nor in the %d s after",
                                LATE_PATIENCE_MS / 1000);
        if (status != PROGRAM_WOKEN)
            return status;
        link_await_news(link);
        if (link->is_rewound)
            break;
    }
    return PROGRAM_WOKEN;
}

static const char *move_at(const Link *link, int ply) {
    return ply < 0 ? NULL : json_string_value(json_array_get(link->moves, (size_t)ply));
}

static void note_astray(Sitting *seat, int ply) {
    Link *link = seat->link;
    bool was_astray = seat->astray;
    seat->astray = true;
    if (ply >= link->view.opening_plies && !was_astray)
        bot_report(link->bot, link->id,
                   "the program will not follow the moves so far: offered only %s at ply "
                   "%d, it played %s. It plays on, with a random move in place of each illegal one",
                   move_at(link, ply), ply, seat->program.move);
    else if (ply < link->view.opening_plies && !atomic_exchange(&link->bot->keeps_own_board, true))
        bot_report(link->bot, link->id,
                   "the program cannot follow an opening: offered only %s, it played "
                   "%s. " PROTOCOL_OWN_BOARD
                   ". Until then, invitations with openings are declined, and in a tournament a "
                   "random move replaces each illegal one",
                   move_at(link, ply), seat->program.move);
}

/* CodinGame's protocol has no way to set a position, so each past turn is offered with no choice.
 */
static ProgramStatus catch_up(Sitting *seat, int end) {
    for (; seat->next_ply < end; seat->next_ply += 2) {
        const char *played = move_at(seat->link, seat->next_ply);
        ProgramStatus status = protocol_ask_codingame(
            &seat->program, move_at(seat->link, seat->next_ply - 1), &played, 1);
        if (status != PROGRAM_OK || (status = await_move(seat)) != PROGRAM_OK)
            return status;
        if (strcmp(seat->program.move, played) != 0)
            note_astray(seat, seat->next_ply);
    }
    return PROGRAM_OK;
}

static ProgramStatus ask_codingame(Sitting *seat, const View *turn) {
    const char *legal[GAME_MAX_MOVES];
    int count = (int)MIN(json_array_size(turn->legal_moves), GAME_MAX_MOVES);
    for (int i = 0; i < count; i++)
        legal[i] = json_string_value(json_array_get(turn->legal_moves, (size_t)i));
    ProgramStatus status = catch_up(seat, turn->ply);
    return status == PROGRAM_OK
               ? protocol_ask_codingame(&seat->program, turn->last_move, legal, count)
               : status;
}

static ProgramStatus ask_json(Sitting *seat, const View *turn) {
    json_object_set(turn->match, "moves", seat->link->moves);
    char *line = json_dumps(turn->match, JSON_COMPACT);
    size_t length = strlen(line);
    line[length] = '\n';
    ProgramStatus status = program_tell(&seat->program, line, length + 1);
    free(line);
    return status;
}

static ProgramStatus start_program(Sitting *seat, const View *turn) {
    const Bot *bot = seat->link->bot;
    seat->next_ply = turn->ply % 2;
    seat->astray = false;
    return bot->launch ? program_launch(&seat->program, bot->launch)
                       : program_start(&seat->program, bot->command, seat->settings->wrap);
}

static atomic_int thinking; /* programs, in all matches */

static void warn_once_if_crowded(const BotSettings *settings, int programs) {
    static atomic_bool has_warned;
    if (settings->cores && programs > settings->cores && !atomic_exchange(&has_warned, true))
        log_line("More games are under way than this machine has cores (%d), so programs slow one "
                 "another down and may lose on time. Set the tournament's games_at_once to %d or "
                 "less, or make it hosted and run morpion host.",
                 settings->cores, settings->cores);
}

static ProgramStatus think(Sitting *seat, const View *turn) {
    warn_once_if_crowded(seat->settings, ++thinking);
    ProgramStatus status = seat->program.pid ? PROGRAM_OK : start_program(seat, turn);
    if (status == PROGRAM_OK)
        status = program_begin_turn(&seat->program, -1); /* it shares cores, so it does not wait */
    if (status == PROGRAM_OK)
        status = seat->settings->protocol == PROTOCOL_JSON ? ask_json(seat, turn)
                                                           : ask_codingame(seat, turn);
    seat->next_ply = turn->ply + 2;
    if (status == PROGRAM_OK)
        status = await_move(seat);
    ProgramStatus ending = program_end_turn(&seat->program);
    thinking--;
    return ending == PROGRAM_OK ? status : ending;
}

static const char *choose_for_astray(const Sitting *seat, const json_t *legal) {
    for (size_t i = 0; i < json_array_size(legal); i++)
        if (!strcmp(json_string_value(json_array_get(legal, i)), seat->program.move))
            return seat->program.move;
    return json_string_value(
        json_array_get(legal, randombytes_uniform((uint32_t)json_array_size(legal))));
}

/* The server's detail names the broken rule after a colon, and only that part is quoted. */
static ProgramStatus refuse(Sitting *seat, const char *detail) {
    const char *colon = detail ? strstr(detail, ": ") : NULL;
    return protocol_refuse_move(&seat->program, seat->settings->protocol,
                                colon ? colon + 2 : detail);
}

/* Where one turn's time went. */
typedef struct {
    int ply;
    int64_t left_ms;  /* on the clock when the server sent the turn */
    int64_t heard_us; /* when it came */
    int64_t think_us; /* in the program, with its start and any replay */
} TurnTimes;

/* Once the server has answered the move. Writes --log's line, and reports a move that was late. */
static void log_turn(const Link *link, const TurnTimes *times, const char *move, Answer answer) {
    int64_t late_ms = field_integer(answer.body, "late_ms", 0);
    double think_ms = (double)times->think_us / 1e3;
    /* Of a late move the server tells the whole time. Otherwise the way back stands in for the way
     * here, which we cannot see. */
    double whole_ms = late_ms ? (double)(times->left_ms + late_ms)
                              : (double)(now_steady_us() - times->heard_us) / 1e3;
    double transport_ms = MAX(whole_ms - think_ms, 0);
    if (late_ms)
        bot_report(
            link->bot, link->id,
            "the move came %" PRId64 " ms too late: with %" PRId64
            " ms on its clock, the program thought for %.0f ms, and transport took %.0f ms%s",
            late_ms, times->left_ms, think_ms, transport_ms,
            times->ply < link->view.opening_plies + 2
                ? ". A first move includes the program's start: see first_move_extra_ms"
                : "");
    if (link->bot->settings->log->descriptor < 0)
        return;
    Buffer line = {0};
    emit_object(&line, NULL);
    emit_time(&line, "at", now_wall_ms());
    emit_text(&line, "player_id", link->bot->player_id);
    emit_text(&line, "match", link->id);
    emit_integer(&line, "ply", times->ply);
    emit_text(&line, "move", move);
    emit_bool(&line, "played", answer.status == 200);
    emit_positive(&line, "left_ms", times->left_ms);
    emit_real(&line, "think_ms", think_ms, 2);
    emit_real(&line, "transport_ms", transport_ms, 2);
    emit_positive(&line, "late_ms", late_ms);
    buffer_text(&line, "}\n");
    outlet_print(link->bot->settings->log, "%s", line.data);
    buffer_free(&line);
}

/* The server judges the move, so the bot needs no game's rules. One that is late is sent too, to
 * hear by how much. */
static ProgramStatus send_move(Sitting *seat, const View *turn, const TurnTimes *times) {
    const char *move =
        seat->astray ? choose_for_astray(seat, turn->legal_moves) : seat->program.move;
    Answer answer =
        link_act(seat->link, "moves", json_pack("{sssi}", "move", move, "ply", turn->ply));
    log_turn(seat->link, times, move, answer);
    if (answer.status == 422)
        return refuse(seat, field_text(answer.body, "detail"));
    /* If a teammate was first with another move, such a program cannot take its own back. */
    if (answer.status != 200 && seat->settings->protocol == PROTOCOL_CODINGAME)
        program_stop(&seat->program);
    return PROGRAM_OK;
}

static ProgramStatus take_turn(Sitting *seat) {
    Link *link = seat->link;
    if (!link_complete_moves(link))
        return PROGRAM_WOKEN;
    View turn = link->view; /* held, since news comes while the program thinks */
    json_incref(turn.match);
    TurnTimes times = {turn.ply, turn.left_ms, link->heard_us, -now_steady_us()};
    ProgramStatus status = think(seat, &turn);
    times.think_us += now_steady_us();
    if (status == PROGRAM_OK)
        status = send_move(seat, &turn, &times);
    json_decref(turn.match);
    return status;
}

void seat_play(Link *link) {
    /* The event that brought us here may be older than the match's end. */
    link_refresh(link);
    if (!link_is_live(link))
        return;
    const View *view = &link->view;
    outlet_print(link->bot->settings->out, "%smatch %s: begun as %c against %s, at ply %d\n",
                 link->bot->prefix, link->id, view->side, view->opponents, view->ply);
    Sitting seat = {link, link->bot->settings};
    while (link_is_live(link)) {
        if (link->is_rewound) /* its board has moves that were undone */
            program_stop(&seat.program);
        link->is_rewound = false;
        if (!view->my_turn) {
            link_await_news(link);
            continue;
        }
        ProgramStatus status = take_turn(&seat);
        if (status == PROGRAM_TROUBLE)
            try_again_soon(&seat);
        else if (status != PROGRAM_OK && status != PROGRAM_WOKEN)
            resign(&seat, status);
    }
    if (view->lost_on_time)
        stop_and_show_log(&seat);
    program_stop(&seat.program);
    if (view->status == VIEW_OVER)
        outlet_print(link->bot->settings->out, "%smatch %s: ended, %s, at ply %d\n",
                     link->bot->prefix, link->id, view->outcome, view->ply);
}
