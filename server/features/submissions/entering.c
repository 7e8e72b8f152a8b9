#include "server/features/submissions/entering.h"

#include <stdlib.h>

#include "server/base/secrets.h"
#include "server/features/submissions/programs.h"
#include "server/features/tournaments/hosted_games.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"

static bool goes_on(const ProgramRecord *program) {
    return program->file && (program->plays || program->status == PROGRAM_WAITING ||
                             program->remark == REMARK_EVENT_ENDED);
}

/* The copy shares the file, and takes nobody's room. So the original must go on paying for it. */
static void carry_over(Txn *txn, const TournamentRecord *tournament, const TournamentRecord *source,
                       ProgramRecord *original) {
    ProgramRecord copy = *original;
    original->is_kept = true;
    store_save_program(txn->store, original);

    copy.key = copy.payer = 0;
    secret_new_id(copy.id);
    copy.tournament = tournament->key;
    copy.round = tournament->round;
    copy.is_kept = false;
    if (!programs_protocol_plays(copy.protocol, tournament->settings.game)) {
        copy.status = PROGRAM_FAILED;
        copy.remark = REMARK_OTHER_GAME;
    } else if (copy.plays && tournament->settings.game == source->settings.game) {
        copy.remark = REMARK_CARRIED_OVER;
    } else {
        copy.status = PROGRAM_WAITING;
        copy.remark = REMARK_NONE;
    }
    store_save_program(txn->store, &copy);
    if (copy.status == PROGRAM_READY)
        hosted_note_program(txn, tournament, copy.player.key, true);
}

/* The creator ran each source when the tournament was made, but may have ceased to by the time
 * that somebody enters. They must not be shown a program that they could no longer see there. */
static void bring_earlier_versions(Txn *txn, const TournamentRecord *tournament, PlayerKey player) {
    ProgramRecords earlier = store_list_earlier_programs(txn->store, tournament->key, player);
    TournamentRecord source;
    for (ProgramRecord *each = earlier.items; each < earlier.items + earlier.count; each++)
        if (goes_on(each) && store_load_tournament(txn->store, each->tournament, &source) &&
            tournament_has_organiser(&source, tournament->organiser.key))
            carry_over(txn, tournament, &source, each);
    free(earlier.items);
}

/* A roster enters a thousand in one step, so the last "no" is remembered. It stays true, since a
 * tournament's sources are fixed, and are over. Only the writer comes here. */
static bool has_earlier_programs(Store *store, const TournamentRecord *tournament) {
    static char last_without[RECORD_ID_SIZE];
    if (strcmp(last_without, tournament->id) == 0)
        return false;
    bool has_any = store_sources_have_programs(store, tournament->key);
    if (!has_any && !store_failed(store))
        memcpy(last_without, tournament->id, sizeof last_without);
    return has_any;
}

void entering_follow_entry(Txn *txn, const Event *event) {
    if (has_earlier_programs(txn->store, event->tournament))
        bring_earlier_versions(txn, event->tournament, event->player);
}
