#include "server/site/calls/access.h"

#include <ctype.h>
#include <sodium.h>
#include <strings.h>

#include "server/base/secrets.h"
#include "server/site/calls/answer.h"

enum { LONG_BODY_SIZE = 2048 };

static bool find_token(Call *call) {
    const char *header = http_header(call->exchange, "Authorization");
    if (!header) {
        if (call->route && call->route->takes_events_token)
            call->token = json_string_value(json_object_get(call->query, "access_token"));
        return true;
    }
    if (strncasecmp(header, "Bearer", strlen("Bearer")) != 0 || !isblank(header[strlen("Bearer")]))
        return problem_set(
            &call->problem, PROBLEM_UNAUTHORIZED,
            "The Authorization header must be the word Bearer, a space, and a token.");
    call->token = header + strlen("Bearer ");
    call->token += strspn(call->token, " \t");
    return true;
}

static void read_identity(Call *call, Reading *reading) {
    call->caller = call->route && call->route->takes_suspended
                       ? reading_identity_even_if_suspended(reading, call->token_hash)
                       : reading_identity(reading, call->token_hash);
}

static bool needs_look_up(const Call *call) {
    return call->token && !call->caller && !call->is_admin;
}

static void look_up_if_needed(Call *call) {
    if (needs_look_up(call))
        call_read_for_play(call, read_identity, call->identified);
    else
        call->identified(call);
}

void access_identify(Call *call, Step then) {
    if (!find_token(call)) {
        answer_problem(call);
        return;
    }
    if (call->token) {
        secret_hash_token(call->token, call->token_hash);
        call->caller = cache_get(call->site->identities, call->token_hash);
        call->is_admin =
            !call->caller && sodium_memcmp(call->token_hash, call->service->admin_token_hash,
                                           RECORD_DIGEST_SIZE) == 0;
    }
    /* So a flood of requests is answered at the loop's own pace, and its sender waits for it. */
    bool must_queue = http_request(call->exchange)->body_size > LONG_BODY_SIZE ||
                      http_loop_is_crowded(call->loop);
    if ((must_queue || needs_look_up(call)) && call->route && call->route->is_play)
        arrivals_enter(&call->site->arrivals, &call->arrival, call->arrived_awake_ms);
    call->identified = then;
    if (must_queue)
        call_in_turn(call, look_up_if_needed);
    else
        look_up_if_needed(call);
}

static bool check_scope(Call *call) {
    bool events_only = call->caller && call->caller->token.events_only;
    if (events_only)
        return call->route->takes_events_token ||
               problem_set(&call->problem, PROBLEM_FORBIDDEN,
                           "This token only reads event streams. Use a full one here.");
    return !call->token || http_header(call->exchange, "Authorization") ||
           problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                       "URLs end up in logs, so access_token only takes a token made with "
                       "{\"scope\": \"events\"}. Send this one in the Authorization header.");
}

static bool has_access(const Call *call) {
    switch (call->route->access) {
    case ACCESS_ANYONE:
        return true;
    case ACCESS_PLAYER:
        return call->caller;
    case ACCESS_ADMIN:
        return call->is_admin;
    case ACCESS_PLAYER_OR_ADMIN:
        return call->caller || call->is_admin;
    case ACCESS_MODERATOR_OR_ADMIN:
        return call->moderates;
    }
    return false;
}

bool access_is_granted(Call *call) {
    if (!check_scope(call))
        return false;
    if (call->caller && !call->caller->is_suspended)
        presence_note(&call->site->seen_players, call_player(call), call->arrived_ms);
    if (call->service->is_members_only && !call->token && route_is_api(call->route) &&
        !call->route->signs_in)
        return problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                           "This site is for its members only. Sign in with POST /v1/tokens, or "
                           "use the token that you were given.");
    call->moderates = call->is_admin || (call->caller && call->caller->is_moderator);
    return has_access(call) || call_refuse_access(call);
}
