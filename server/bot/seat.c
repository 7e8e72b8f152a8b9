#include "server/bot/seat.h"

#include <sodium.h>

#include "server/base/log.h"
#include "server/base/now.h"

typedef struct {
    Link *link;
    Program program;
    int next_ply; /* our side's next turn, as far as the program knows */
    bool astray;  /* its own board differs from the match's, through no fault of its own */
} Seat;

static void resign(Seat *seat) {
    log_line("match %s: the program %s; resigning", seat->link->id, seat->program.error);
    program_stop(&seat->program);
    seat->link->closed |= !link_act(seat->link, "resign", "{}");
}

/* PROGRAM_WOKEN means that no answer is wanted any more. A clock is left to the server, which
 * alone knows how much of the time is charged. */
static ProgramStatus await_answer(Seat *seat) {
    Link *link = seat->link;
    int64_t deadline_ms = now_steady_ms() + (int64_t)link->bot->untimed_turn_s * 1000;
    while (link_is_live(link)) {
        int64_t left_ms = deadline_ms - now_steady_ms();
        left_ms = left_ms < 0 ? 0 : left_ms;
        ProgramStatus status = program_await(
            &seat->program, link->view.timed ? PROGRAM_NO_TIMEOUT : left_ms, link->wake);
        if (status != PROGRAM_WOKEN)
            return status;
        link_await_news(link);
    }
    if (link->view.lost_on_time)
        log_line("match %s: the program did not answer before its clock ran out", link->id);
    return PROGRAM_WOKEN;
}

static ProgramStatus ask(Seat *seat, const char *last_move, Square *legal_moves, int count) {
    const char *names[PROGRAM_MAX_MOVES];
    for (int i = 0; i < count; i++)
        names[i] = legal_moves[i];
    ProgramStatus status = program_ask(&seat->program, last_move, names, count);
    seat->next_ply += 2;
    return status == PROGRAM_OK ? await_answer(seat) : status;
}

static void note_astray(Seat *seat, int ply, const char *played) {
    if (!seat->astray)
        log_line("match %s: the program will not follow the moves so far: offered only %s at ply "
                 "%d, it played %s. It plays on, with a random move in place of each illegal one",
                 seat->link->id, played, ply, seat->program.square);
    seat->astray = true;
}

/* The protocol has no way to set a position, so each past turn is offered with no choice. */
static ProgramStatus catch_up(Seat *seat) {
    Square history[PROGRAM_MAX_MOVES];
    int end = seat->link->view.ply;
    if (link_read_history(seat->link, history) < end)
        return PROGRAM_WOKEN;
    for (int ply = seat->next_ply; ply < end; ply += 2) {
        ProgramStatus status = ask(seat, ply ? history[ply - 1] : NULL, &history[ply], 1);
        if (status == PROGRAM_ILLEGAL)
            note_astray(seat, ply, history[ply]);
        else if (status != PROGRAM_OK)
            return status;
    }
    return PROGRAM_OK;
}

static ProgramStatus take_turn(Seat *seat) {
    View turn = seat->link->view; /* a copy, since news comes while the program thinks */
    ProgramStatus status =
        ask(seat, turn.ply ? turn.last_move : NULL, turn.legal_moves, turn.legal_count);
    const char *move = seat->program.square;
    if (status == PROGRAM_ILLEGAL && seat->astray)
        move = turn.legal_moves[randombytes_uniform((uint32_t)turn.legal_count)];
    else if (status != PROGRAM_OK)
        return status;
    char body[64];
    snprintf(body, sizeof body, "{\"move\": \"%s\", \"ply\": %d}", move, turn.ply);
    /* If a teammate was first with another move, the program cannot take its own back. */
    if (!link_act(seat->link, "moves", body))
        program_stop(&seat->program);
    return PROGRAM_OK;
}

static ProgramStatus start_program(Seat *seat) {
    seat->next_ply = seat->link->view.side == 'x' ? 0 : 1;
    seat->astray = false;
    return program_start(&seat->program, seat->link->bot->command);
}

static ProgramStatus step(Seat *seat) {
    const View *view = &seat->link->view;
    if (!seat->program.pid)
        return start_program(seat);
    if (seat->next_ply < view->ply)
        return catch_up(seat);
    if (seat->next_ply == view->ply && view->my_turn)
        return take_turn(seat);
    link_await_news(seat->link);
    return PROGRAM_OK;
}

static void await_start(Link *link) {
    /* The event that brought us here may be older than the match's end. */
    link_refresh(link);
    if (link_is_live(link) && !link->view.side)
        link_act(link, "join", "{}");
    link->closed |= !link->view.side;
    while (link_is_live(link) && link->view.status == VIEW_WAITING)
        link_await_news(link);
}

void seat_play(Link *link) {
    await_start(link);
    if (!link_is_live(link))
        return;
    const View *view = &link->view;
    printf("match %s: begun as %c against %s, at ply %d\n", link->id, view->side, view->opponents,
           view->ply);
    Seat seat = {link};
    while (link_is_live(link)) {
        ProgramStatus status = step(&seat);
        if (status != PROGRAM_OK && status != PROGRAM_WOKEN)
            resign(&seat);
    }
    program_stop(&seat.program);
    if (view->status == VIEW_OVER)
        printf("match %s: ended, %s, at ply %d\n", link->id, view->outcome, view->ply);
}
