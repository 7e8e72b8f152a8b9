#include "server/site/players/routes/proof.h"

#include "server/site/players/accounts.h"
#include "server/site/players/routes/account_steps.h"

typedef struct {
    PlayerRecord player; /* as they were when the password was checked */
    Step then;
} Proof;

bool proof_refuse(Call *call) {
    return problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       field_given(call->body, "current_password")
                           ? "\"current_password\" is not this player's password, so nothing was "
                             "changed."
                           : "You have a password, so this needs \"current_password\" too.");
}

static void read_caller(Call *call, Reading *reading) {
    PlayerRecord *player = &CALL_STATE(call, Proof)->player;
    if (account_load_caller(reading->store, call_player(call), player, &call->problem) &&
        *player->password_hash && !field_given(call->body, "current_password"))
        proof_refuse(call);
}

static void compare(Call *call, void *worker) {
    (void)worker;
    if (!secret_check_password(field_text(call->body, "current_password"),
                               CALL_STATE(call, Proof)->player.password_hash))
        proof_refuse(call);
}

static void compare_if_needed(Call *call) {
    const Proof *proof = CALL_STATE(call, Proof);
    if (!*proof->player.password_hash)
        proof->then(call);
    else if (account_count_guess(call, proof->player.person.id))
        call_compute(call, call->site->hashers, compare, proof->then);
    else
        call->on_problem(call);
}

void proof_check_password(Call *call, Step then) {
    CALL_NEW_STATE(call, Proof, NULL)->then = then;
    call_read(call, read_caller, compare_if_needed);
}

bool proof_load_caller(Call *call, Store *store, PlayerRecord *player) {
    return account_load_caller(store, call_player(call), player, &call->problem) &&
           (strcmp(player->password_hash, CALL_STATE(call, Proof)->player.password_hash) == 0 ||
            proof_refuse(call));
}
