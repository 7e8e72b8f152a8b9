#include "server/site/players/invitations.h"

#include "server/site/commit/due.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"

InvitationsFrom invitations_read_choice(const json_t *body, const PlayerRecord *player) {
    return field_given(body, "invitations_from")
               ? (InvitationsFrom)field_choice(body, "invitations_from", INVITATIONS_FROM_NAMES)
               : player->invitations_from;
}

bool invitations_check_choice(const PlayerRecord *player, InvitationsFrom choice,
                              Problem *problem) {
    return choice != INVITATIONS_FROM_CLASS || player->enrolled_by ||
           problem_field(problem, "invitations_from",
                         "Only an account that a roster made has a class. Choose \"anybody\", "
                         "\"followed\" or \"nobody\".");
}

void invitations_choose(Txn *txn, PlayerRecord *player, InvitationsFrom choice) {
    if (player->invitations_from == choice)
        return;
    player->invitations_from = choice;
    look_alikes_save(txn->store, player);
    if (choice != INVITATIONS_FROM_ANYBODY)
        due_save_work(txn,
                      &(Work){WORK_LEAVING_MATCHES, player->person.key, .due_ms = txn->now_ms});
}
