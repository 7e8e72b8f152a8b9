#include "server/features/submissions/clearing.h"

#include <sys/param.h>

#include "db/log.h"
#include "server/features/submissions/programs.h"
#include "server/features/submissions/room.h"
#include "server/features/submissions/store/files.h"
#include "server/features/submissions/store/logs.h"
#include "server/site/commit/due.h"

enum { ABANDONED_AFTER_MS = 15000, REST_BETWEEN_PARTS_MS = 5 };

void clearing_put_off(Txn *txn, const ProgramRecord *program) {
    due_save_work(txn, &(Work){WORK_ABANDONED_PROGRAM, program->key,
                               .due_ms = txn->now_ms + ABANDONED_AFTER_MS});
}

void clearing_drop_arriving(Txn *txn, const ProgramRecord *program) {
    store_remove_program(txn->store, program->key);
    due_add_work(txn, WORK_UNUSED_FILE, program->file);
}

static void save_without_file(Txn *txn, ProgramRecord *program) {
    if (program->file)
        due_add_work(txn, WORK_UNUSED_FILE, program->file);
    program->file = 0;
    store_save_program(txn->store, program);
}

bool clearing_drop_abandoned(Txn *txn, Work *work) {
    ProgramRecord program;
    if (store_load_program(txn->store, work->subject, &program) &&
        program.status == PROGRAM_ARRIVING)
        clearing_drop_arriving(txn, &program);
    return false;
}

/* Somebody may hand in the same bytes at any moment, so each step asks again. What a part costs is
 * its commit, which a slice does not count. So all files keep one pace between them. */
bool clearing_erase_file(Txn *txn, Work *work) {
    static int64_t last_due_ms; /* the writer's */
    StoredFile file;
    if (!store_load_file(txn->store, work->subject, &file) ||
        store_file_is_used(txn->store, file.key))
        return false;
    store_note_erasure(txn->store);
    if (!store_remove_last_part(txn->store, &file))
        return false;
    work->due_ms = last_due_ms = MAX(last_due_ms, txn->now_ms) + REST_BETWEEN_PARTS_MS;
    return true;
}

bool clearing_drop_spares(Txn *txn, Work *work) {
    ProgramRecord spare;
    if (!room_is_tight(txn, work->subject) ||
        !store_find_spare_program(txn->store, work->subject, &spare))
        return false;
    save_without_file(txn, &spare);
    return true;
}

bool clearing_fail_untried(Txn *txn, Work *work) {
    ProgramRecord program;
    if (!store_find_waiting_program(txn->store, work->subject, &program))
        return false;
    programs_fail_untried(txn, &program, REMARK_EVENT_ENDED);
    return true;
}

/* Its digest stays, since its matches show that. */
static void erase_program(Txn *txn, ProgramRecord *program) {
    if (program->status == PROGRAM_ARRIVING) {
        clearing_drop_arriving(txn, program);
        return;
    }
    if (program->status == PROGRAM_WAITING)
        program->status = PROGRAM_FAILED;
    program->remark = REMARK_ERASED;
    *program->filename = '\0';
    save_without_file(txn, program);
    if (program->plays)
        programs_tell_tournament(txn, program);
}

bool clearing_erase_player(Txn *txn, Work *work) {
    ProgramRecord program;
    LogRecord log;
    if (store_find_program_to_erase(txn->store, work->subject, &program))
        erase_program(txn, &program);
    else if (store_find_log_of_player(txn->store, work->subject, &log))
        store_drop_log(txn->store, &log);
    else
        return false;
    return true;
}

/* It may have been hosted once, even if it is not now. */
void clearing_follow_end(Txn *txn, const Event *event) {
    if (store_find_waiting_program(txn->store, event->tournament->key, &(ProgramRecord){0}))
        due_add_work(txn, WORK_UNTRIED_PROGRAMS, event->tournament->key);
}

/* Nobody has a log without a program. */
void clearing_follow_removal(Txn *txn, const Event *event) {
    if (store_find_program_to_erase(txn->store, event->player, &(ProgramRecord){0}))
        due_add_work(txn, WORK_ERASING_PROGRAMS, event->player);
}

bool clearing_is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_ERASING_PROGRAMS, player, &(Work){0});
}
