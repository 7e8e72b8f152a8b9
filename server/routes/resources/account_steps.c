#include "server/routes/resources/account_steps.h"

#include "api/unicode.h"
#include "server/routes/calls/limits.h"
#include "server/site/players/accounts.h"

Account *account_begin(Call *call) {
    return call_scratch(call, sizeof(Account), NULL);
}

/* Any but plain ASCII may be tried in more than one spelling. */
static int password_cost(const char *password) {
    size_t size = strlen(password);
    return unicode_count(password, size) < size ? 2 : 1;
}

bool account_is_within_limits(Call *call, const char *name) {
    if (!field_given(call->body, "password"))
        return limits_spend(call, RATE_ACCOUNT, NULL, 1);
    const char *current = field_text(call->body, "current_password");
    return limits_spend(call, RATE_GUESSES, name, 1) &&
           limits_spend(call, RATE_PASSWORDS, NULL,
                        password_cost(current ? current : field_text(call->body, "password")));
}

bool account_find_present(Call *call, Store *store, const char *name, PlayerRecord *player) {
    return account_find(store, name, player, &call->problem) &&
           (!player->deleted ||
            problem_set(&call->problem, PROBLEM_NOT_FOUND, "%s stands for a player who has left.",
                        player->person.name));
}

bool account_find_managed(Call *call, Store *store, PlayerRecord *player) {
    return account_find_present(call, store, call->parameters[0], player) &&
           (!player->person.computer_level ||
            problem_set(&call->problem, PROBLEM_FORBIDDEN, "%s is the server's own player.",
                        player->person.name));
}
