#include "server/features/submissions/programs.h"

#include "api/emit.h"
#include "api/wording.h"
#include "server/features/submissions/logs.h"
#include "server/features/submissions/openapi.h"
#include "server/features/tournaments/hosted_games.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

enum { MOST_WAITING = 10, CODINGAME_GRID_SIDE = 9 };

static const char *const STATUS_NAMES[] = {[PROGRAM_ARRIVING] = "waiting",
                                           [PROGRAM_WAITING] = "waiting",
                                           [PROGRAM_READY] = "ready",
                                           [PROGRAM_FAILED] = "failed"};

/* Each stands in for a log. */
static const char *const REMARKS[REMARK_COUNT] = {
    [REMARK_NONE] = "",
    [REMARK_OVERTAKEN] = "It was not tried, since too many newer versions were waiting too.",
    [REMARK_EVENT_ENDED] = "The tournament ended before a host had tried it.",
    [REMARK_CARRIED_OVER] =
        "It passed its trial in an earlier tournament, and has come from there.",
    [REMARK_OTHER_GAME] =
        "It has come from an earlier tournament, and its protocol cannot play this one's game.",
    [REMARK_ERASED] = "Its player has left the site, so its file and its log were erased.",
};

static void emit_members(Buffer *out, const ProgramRecord *program) {
    emit_text(out, "id", program->id);
    emit_text(out, "tournament", program->tournament_id);
    emit_text(out, "player", program->player.name);
    emit_text(out, "player_id", program->player.id);
    emit_text(out, "filename", program->filename);
    emit_integer(out, "size", program->size);
    emit_text(out, "sha256", program->sha256);
    emit_text(out, "protocol", PROGRAM_PROTOCOL_NAMES[program->protocol]);
    emit_text_or_null(out, "language", program->language);
    emit_text(out, "status", STATUS_NAMES[program->status]);
    emit_bool(out, "plays", program->plays);
    emit_bool(out, "has_file", program->file);
    emit_time(out, "created_at", program->created_at);
}

void programs_emit(Buffer *out, const char *name, const ProgramRecord *program) {
    emit_object(out, name);
    emit_members(out, program);
    emit_object_end(out);
}

void programs_emit_with_log(Buffer *out, Store *store, const ProgramRecord *program) {
    Buffer log = {0};
    if (program->remark)
        buffer_text(&log, REMARKS[program->remark]);
    else if (logs_load(store, (LogSubject){true, program->key}, &log) == LOG_GONE)
        buffer_text(&log, "Its log is no longer kept, since newer ones needed the room.");
    emit_object(out, NULL);
    emit_members(out, program);
    emit_text(out, "log", log.data ? log.data : "");
    emit_object_end(out);
    buffer_free(&log);
}

/* CodinGame's has no way to say anything but a row and a column. */
bool programs_protocol_plays(ProgramProtocol protocol, const Game *game) {
    return protocol == SPEAKS_JSON || game->grid_side == CODINGAME_GRID_SIDE;
}

void programs_fail_untried(Txn *txn, ProgramRecord *program, ProgramRemark why) {
    program->status = PROGRAM_FAILED;
    program->remark = why;
    store_save_program(txn->store, program);
}

/* The oldest that waits makes way. To refuse the newest would cost an entrant their last and best
 * version, only because no host had been started yet. */
void programs_accept(Txn *txn, const TournamentRecord *tournament, ProgramRecord *program) {
    program->status = PROGRAM_WAITING;
    if (tournament->status > TOURNAMENT_RUNNING)
        programs_fail_untried(txn, program, REMARK_EVENT_ENDED);
    else
        store_save_program(txn->store, program);
    ProgramRecord overtaken;
    if (txn->site->limiter &&
        store_find_overtaken_program(txn->store, tournament->key, program->player.key, MOST_WAITING,
                                     &overtaken))
        programs_fail_untried(txn, &overtaken, REMARK_OVERTAKEN);
    due_add_work(txn, WORK_SPARE_PROGRAMS, program->payer);
}

void programs_set_language(Txn *txn, ProgramRecord *program, const char *language) {
    if (!language)
        return;
    wording_fit(program->language, sizeof program->language, language);
    store_save_program_language(txn->store, program->key, program->language);
}

void programs_tell_tournament(Txn *txn, const ProgramRecord *program) {
    TournamentRecord tournament;
    if (store_load_tournament(txn->store, program->tournament, &tournament))
        hosted_note_program(txn, &tournament, program->player.key, program->file);
}

void programs_settle(Txn *txn, ProgramRecord *program, bool is_ready, const char *language,
                     const char *log) {
    if (program->status != PROGRAM_WAITING)
        return;
    programs_set_language(txn, program, language);
    program->status = is_ready ? PROGRAM_READY : PROGRAM_FAILED;
    store_save_program(txn->store, program);
    logs_save(txn, (LogSubject){true, program->key}, program->tournament, program->player.key, log);
    if (is_ready)
        programs_tell_tournament(txn, program);
}

PlayerKey programs_player_of(const MatchRecord *match, Side side) {
    const Seat *seats = match->match.seats;
    return seats[0].side == side ? seats[0].player : seats[1].player;
}

void programs_save_log(Txn *txn, const MatchRecord *match, Side side, const char *text) {
    if (*match->programs[side])
        logs_save(txn, (LogSubject){false, match->key, side}, match->tournament,
                  programs_player_of(match, side), text);
}

void programs_note_match(Txn *txn, const Event *event) {
    const MatchRecord *match = &event->match->record;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (*match->programs[side])
            store_keep_playing_program(txn->store, match->tournament,
                                       programs_player_of(match, side), match->programs[side]);
}
