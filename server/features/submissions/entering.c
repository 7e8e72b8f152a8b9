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

void entering_follow_entry(Txn *txn, const Event *event) {
    const TournamentRecord *tournament = event->tournament;
    Entrant entrant;
    if (!tournament->hosted ||
        !store_find_entrant(txn->store, tournament->key, event->player, &entrant) ||
        entrant.withdrawn)
        return;
    bring_earlier_versions(txn, tournament, event->player);
    if (store_find_playing_program(txn->store, tournament->key, event->player, &(ProgramRecord){0}))
        hosted_note_program(txn, tournament, event->player, true);
}
