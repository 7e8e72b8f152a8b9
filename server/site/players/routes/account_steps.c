#include "server/site/players/routes/account_steps.h"

#include "api/emit.h"
#include "api/player_view.h"
#include "api/unicode.h"
#include "db/acts.h"
#include "db/players.h"
#include "db/recovery_codes.h"
#include "db/scores.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/patience.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"

bool account_is_within_limits(Call *call, const char *name) {
    return field_given(call->body, "password") ? account_count_guess(call, name)
                                               : limits_spend(call, &RATE_ACCOUNT, NULL, 1);
}

bool account_count_guess(Call *call, const char *name) {
    const char *current = field_text(call->body, "current_password");
    /* Any password but plain ASCII may be tried in more than one spelling. */
    int cost = unicode_is_ascii(current ? current : field_text(call->body, "password")) ? 1 : 2;
    return limits_spend(call, &RATE_GUESSES, name, 1) &&
           limits_spend(call, &RATE_PASSWORDS, NULL, cost);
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

enum { LONGEST_AFTERMATH_MS = 10000 };

typedef struct {
    PlayerKey player;
    Step answer;
    bool is_under_way;
    Patience patience;
} Aftermath;

static void read_aftermath(Call *call, Reading *reading) {
    Aftermath *aftermath = CALL_STATE(call, Aftermath);
    aftermath->is_under_way =
        store_load_work(reading->store, WORK_LEAVING_MATCHES, aftermath->player, &(Work){0}) ||
        account_renaming_is_under_way(reading->store, aftermath->player);
}

static void look_at_aftermath(Call *call);

static void answer_once_done(Call *call) {
    Aftermath *aftermath = CALL_STATE(call, Aftermath);
    call->problem.code = 0; /* of a look that failed, which takes nothing from what is stored */
    if (!aftermath->is_under_way ||
        !patience_wait(&aftermath->patience, call, LONGEST_AFTERMATH_MS, look_at_aftermath))
        aftermath->answer(call);
}

static void look_at_aftermath(Call *call) {
    CALL_STATE(call, Aftermath)->is_under_way = false;
    call_read(call, read_aftermath, answer_once_done);
}

void account_await_aftermath(Call *call, PlayerKey player, Step answer) {
    *CALL_NEW_STATE(call, Aftermath, NULL) = (Aftermath){player, answer};
    call->on_problem = answer_once_done;
    look_at_aftermath(call);
}

bool account_is_online(const Call *call, const PlayerRecord *player) {
    return player->person.computer_level ||
           (!player->suspended &&
            online_has(call->site->online, player->person.key, ACCOUNT_ONLINE_GAP_MS));
}

static void emit_scores(Call *call, Store *store, PlayerKey player) {
    int64_t now_at = calendar_now_at(&call->site->calendar);
    emit_object(&call->out, "scores");
    for (int i = 0; i < game_count(); i++) {
        emit_object(&call->out, game_at(i)->word.id);
        player_emit_tally(&call->out, store_load_score(store, player, game_at(i)));
        EACH_FEATURE_WITH (show_score, feature)
            feature->show_score(&call->out, store, player, game_at(i), now_at);
        emit_object_end(&call->out);
    }
    emit_object_end(&call->out);
}

static void emit_imposed_name(Buffer *out, Store *store, PlayerKey player) {
    Ruling ruling = store_load_latest_act(store, player, "rename");
    if (!emit_object_or_null(out, "renamed", ruling.at))
        return;
    emit_time(out, "at", ruling.at);
    emit_text_or_null(out, "reason", ruling.reason);
    emit_object_end(out);
}

void account_emit(Call *call, Store *store, const PlayerRecord *player, bool is_own,
                  const char *token) {
    emit_object(&call->out, NULL);
    emit_text(&call->out, "id", player->person.id);
    emit_text(&call->out, "name", player->person.name);
    emit_bool(&call->out, "bot", player->bot);
    emit_time(&call->out, "created_at", player->created_at);
    emit_scores(call, store, player->person.key);
    emit_bool(&call->out, "online", account_is_online(call, player));
    if (is_own) {
        emit_bool(&call->out, "has_password", *player->password_hash);
        emit_bool(&call->out, "has_recovery_code",
                  store_load_recovery_code(store, player->person.key, &(RecoveryCode){0}));
        emit_text(&call->out, "invitations_from", INVITATIONS_FROM_NAMES[player->invitations_from]);
        PlayerRecord maker;
        bool is_enrolled =
            player->enrolled_by && store_load_player(store, player->enrolled_by, &maker);
        emit_text(&call->out, "enrolled_by_id", is_enrolled ? maker.person.id : NULL);
        emit_imposed_name(&call->out, store, player->person.key);
    }
    if (is_own || call->moderates) {
        emit_bool(&call->out, "may_enrol", player->may_enrol);
        emit_bool(&call->out, "moderator", player->moderator);
    }
    if (call->moderates) {
        Ruling suspension =
            player->suspended ? store_load_suspension(store, player->person.key) : (Ruling){0};
        emit_bool(&call->out, "suspended", player->suspended);
        emit_text_or_null(&call->out, "suspension_reason", suspension.reason);
        emit_bool(&call->out, "suspended_by_admin", player->suspended && !suspension.by);
        emit_bool(&call->out, "has_enrolled", store_has_enrolled(store, player->person.key));
    }
    if (token)
        emit_text(&call->out, "token", token);
    emit_object_end(&call->out);
}

void account_answer_token(Call *call, const char *tournament_id) {
    const Account *account = CALL_STATE(call, Account);
    emit_object(&call->out, NULL);
    emit_text(&call->out, "token", account->token);
    emit_text(&call->out, "scope", field_is(call->body, "scope", "events") ? "events" : "full");
    emit_text(&call->out, "name", account->player.person.name);
    emit_text(&call->out, "player_id", account->player.person.id);
    emit_text_or_null(&call->out, "tournament", tournament_id);
    emit_object_end(&call->out);
    call->status = 201;
    answer_json_at(call, "/v1/tokens/", "current");
}
