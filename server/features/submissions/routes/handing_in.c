/* Handing in a program. A file may be too large for one of the writer's turns, so it goes in steps:
 *
 * 1. A reader takes the request apart, finds the entrant, and hashes the file.
 * 2. The writer decides, and stores the version as arriving. That fixes its place among the
 *    entrant's versions, takes its room, and lets a game that is paired meanwhile wait for it.
 * 3. Each further transaction adds one part. They pass a gate, so a commit carries one part however
 *    many files are coming, and their senders take turns.
 * 4. With the last part the version shows, and the receipt is kept.
 *
 * A small file needs only one transaction. Each of them goes by what the store has, and not by what
 * this request has done, so it may be run twice, or beside another request with the same bytes.
 * Whatever stops halfway is taken away by clearing.c. */
#include "db/gate.h"
#include "server/base/secrets.h"
#include "server/features/submissions/clearing.h"
#include "server/features/submissions/openapi.h"
#include "server/features/submissions/programs.h"
#include "server/features/submissions/room.h"
#include "server/features/submissions/routes/finding.h"
#include "server/features/submissions/routes/request.h"
#include "server/features/submissions/store/files.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/calls/gate.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/moderating.h"

enum { SMALL_FILE_SIZE = 16 * 1024, MAX_AT_THE_GATE = 2048 };

static Gate gate = {PTHREAD_MUTEX_INITIALIZER, MAX_AT_THE_GATE};

typedef struct {
    int64_t arrived_at; /* with its last byte */
    FileAndFields upload;
    ProgramRecord asked; /* all that is known before it is stored */
    bool has_gate;
    bool is_done;
    ProgramRecord stored; /* once it is done */
} HandIn;

static void leave_gate(HandIn *hand_in) {
    if (hand_in->has_gate)
        gate_leave(&gate);
    hand_in->has_gate = false;
}

static void clear_hand_in(Call *call) {
    HandIn *hand_in = CALL_STATE(call, HandIn);
    leave_gate(hand_in);
    upload_free(&hand_in->upload);
}

static bool require_entrant(Call *call, Store *store, const TournamentRecord *tournament,
                            const Person *person) {
    Problem *problem = &call->problem;
    Entrant entrant;
    bool has_entered = store_find_entrant(store, tournament->key, person->key, &entrant);
    if (person->computer_level)
        return problem_field(problem, "player", "The computer plays without a program.");
    if (store_is_disqualified(store, tournament->key, person->key))
        return problem_set(problem, PROBLEM_DISQUALIFIED,
                           "%s was disqualified from this tournament.", person->name);
    if (!has_entered)
        return problem_set(problem, PROBLEM_NOT_A_PLAYER,
                           "%s has not entered this tournament. An organiser hands in for an "
                           "entrant by naming them in \"player\".",
                           person->name);
    return (!entrant.withdrawn && store_standing(store, person->key) != STANDING_REMOVED) ||
           problem_set(problem, PROBLEM_NOT_A_PLAYER,
                       "%s has withdrawn from this tournament, and must enter it again first.",
                       person->name);
}

static bool require_open(const TournamentRecord *tournament, int64_t arrived_at, Problem *problem) {
    if (!tournament->hosted)
        return problem_set(problem, PROBLEM_SUBMISSIONS_CLOSED,
                           "This tournament takes no programs, since it is not \"hosted\". Its "
                           "entrants make their own moves.");
    TournamentRecord then = *tournament; /* it may have moved on while the file was being hashed */
    if (then.finished_at > arrived_at)
        then.status = then.started_at ? TOURNAMENT_RUNNING : TOURNAMENT_OPEN;
    if (then.started_at > arrived_at)
        then.status = TOURNAMENT_OPEN;
    return tournament_takes_programs(&then, arrived_at) ||
           problem_set(problem, PROBLEM_SUBMISSIONS_CLOSED,
                       "The time for handing in programs to this tournament is over.");
}

static bool admit(Call *call, Txn *txn, const TournamentRecord *tournament) {
    const HandIn *hand_in = CALL_STATE(call, HandIn);
    const ProgramRecord *asked = &hand_in->asked;
    const Game *game = tournament->settings.game;
    if (!require_open(tournament, hand_in->arrived_at, &call->problem) ||
        !require_entrant(call, txn->store, tournament, &asked->player))
        return false;
    if (!programs_protocol_plays(asked->protocol, game))
        return problem_field(&call->problem, "protocol",
                             "The protocol %s cannot play this tournament's game, %s. Use json.",
                             PROGRAM_PROTOCOL_NAMES[asked->protocol], game->word.id);
    return room_require(txn, tournament, asked);
}

/* Another request with the same key has finished, perhaps while this one was under way. */
static void repeat_first_answer(Call *call, Txn *txn) {
    HandIn *hand_in = CALL_STATE(call, HandIn);
    ProgramRecord own;
    if (call->problem.code)
        return;
    if (store_find_program(txn->store, hand_in->asked.id, &own) && own.status == PROGRAM_ARRIVING)
        clearing_drop_arriving(txn, &own);
    hand_in->is_done = store_find_program(txn->store, call->receipt->resource, &hand_in->stored);
    if (!hand_in->is_done)
        store_fail_damaged(txn->store, "a receipt names a program that is missing");
}

static void write_step(Call *call, Txn *txn) {
    HandIn *hand_in = CALL_STATE(call, HandIn);
    hand_in->is_done = false;
    if (idempotency_is_repeat(call, txn)) {
        repeat_first_answer(call, txn);
        return;
    }
    TournamentRecord tournament;
    ProgramRecord program = hand_in->asked;
    bool is_new = !store_find_program(txn->store, hand_in->asked.id, &program);
    if (!tournament_find_named(call, txn->store, &tournament) ||
        (program.player.key != call_player(call) &&
         !tournament_require_run_by(call, &tournament)) ||
        (is_new && !admit(call, txn, &tournament)))
        return;

    StoredFile file = store_ensure_file(txn->store, program.sha256, program.size);
    program.file = file.key;
    if (!file_is_whole(&file) && (hand_in->has_gate || file.size <= SMALL_FILE_SIZE))
        store_add_next_part(txn->store, &file, hand_in->upload.bytes.bytes);
    if (!file_is_whole(&file)) {
        if (is_new)
            store_save_program(txn->store, &program);
        clearing_put_off(txn, &program);
        return;
    }
    programs_accept(txn, &tournament, &program);
    if (call->is_admin)
        moderating_log(call, txn,
                       (Act){"run_tournament", program.player.key, .tournament_id = tournament.id,
                             .detail = "program"});
    call->status = 202;
    idempotency_keep(call, txn, program.id);
    hand_in->is_done = true;
    store_load_program(txn->store, program.key, &hand_in->stored);
}

static void pass_gate(Call *call);

static void answer_or_go_on(Call *call) {
    HandIn *hand_in = CALL_STATE(call, HandIn);
    leave_gate(hand_in);
    if (!hand_in->is_done) {
        gate_enter(&gate, call, pass_gate);
        return;
    }
    programs_emit(&call->out, NULL, &hand_in->stored);
    answer_json_at(call, "/v1/programs/", hand_in->stored.id);
}

static void write_next(Call *call) {
    call_write(call, write_step, answer_or_go_on);
}

static void pass_gate(Call *call) {
    CALL_STATE(call, HandIn)->has_gate = true;
    write_next(call);
}

/* See room.h. */
static PlayerKey payer_for(const Call *call, const PlayerRecord *entrant) {
    bool is_in_care = call->is_admin || entrant->enrolled_by == call_player(call);
    return is_in_care ? entrant->person.key : call_player(call);
}

static void read_request(Call *call, Reading *reading) {
    HandIn *hand_in = CALL_STATE(call, HandIn);
    ProgramRecord *asked = &hand_in->asked;
    TournamentRecord tournament;
    PlayerRecord entrant;
    if (!request_read(call, &hand_in->upload) ||
        !finding_whose(call, reading->store, field_text(hand_in->upload.fields, "player"),
                       &tournament, &entrant))
        return;
    if (!entrant.person.key && call->is_admin) {
        problem_field(&call->problem, "player", "Say whose program it is, as in ?player=ada.");
        return;
    }
    if (!entrant.person.key)
        entrant.person = call->caller->person;
    if (!request_describe(&hand_in->upload, asked, &call->problem) ||
        !limits_spend(call, &RATE_VERSIONS, entrant.person.id, 1))
        return;
    secret_new_id(asked->id);
    asked->tournament = tournament.key;
    asked->round = tournament.round;
    asked->player = entrant.person;
    asked->payer = payer_for(call, &entrant);
    asked->created_at = hand_in->arrived_at;
    /* An Idempotency-Key goes by the body. This one is the same however the file was sent. */
    call->body =
        json_pack("[sssi]", asked->player.id, asked->sha256, asked->filename, (int)asked->protocol);
}

void submissions_hand_in(Call *call) {
    /* Its token may have had to be looked up, which is not the sender's time. */
    int64_t since_ms = (now_steady_us() - call->began_us) / 1000;
    CALL_NEW_STATE(call, HandIn, clear_hand_in)->arrived_at =
        calendar_now_at(&call->site->calendar) - since_ms;
    call_read(call, read_request, write_next);
}
