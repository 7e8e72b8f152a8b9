#include "server/features/erasure/acts.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"

/* The log does not say who wrote an old title, so it goes with any of the event's organisers. */
static char *erase_in_old_title(Store *store, const Erasing *erasing, const ActTexts *act) {
    TournamentRecord tournament;
    if (!store_find_tournament(store, act->tournament_id, &tournament))
        return NULL;
    if (tournament_has_organiser(&tournament, erasing->player))
        return memory_copy_text("");
    Writing writing = {act->at, store_is_named_in(store, tournament.key, erasing->player)};
    return former_names_take_out(&erasing->names, act->detail, writing);
}

/* NULL if it stays as it is. Other actions have only a word of the server's there. */
static char *erase_in_detail(Store *store, const Erasing *erasing, const ActTexts *act) {
    if (*act->detail && !strcmp(act->action, "rename_tournament"))
        return erase_in_old_title(store, erasing, act);
    if (!*act->detail || strcmp(act->action, "rename") != 0)
        return NULL;
    return act->player == erasing->player
               ? memory_copy_text("")
               : former_names_take_out(&erasing->names, act->detail, (Writing){act->at});
}

static void erase_in_act(Txn *txn, const Erasing *erasing, const ActTexts *act) {
    char *reason = former_names_take_out(&erasing->names, act->reason,
                                         (Writing){act->at, act->player == erasing->player});
    char *detail = erase_in_detail(txn->store, erasing, act);
    if (reason || detail)
        store_save_act_texts(txn->store, act->key, reason ? reason : act->reason,
                             detail ? detail : act->detail);
    free(reason);
    free(detail);
}

bool acts_erase_name(Txn *txn, Erasing *erasing) {
    if (!erasing->names.count)
        return false;
    ActTextsList acts = store_list_act_texts(txn->store, erasing->place);
    for (size_t i = 0; i < acts.count && erasing_goes_on(txn, i); i++) {
        erase_in_act(txn, erasing, &acts.items[i]);
        erasing->place = acts.items[i].key;
    }
    for (size_t i = 0; i < acts.count; i++) {
        free(acts.items[i].action);
        free(acts.items[i].reason);
        free(acts.items[i].detail);
    }
    free(acts.items);
    return acts.count;
}
