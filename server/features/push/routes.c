/* The site's public key, and subscribing. */
#include <stdio.h>

#include "api/emit.h"
#include "api/wording.h"
#include "server/features/push/noting.h"
#include "server/features/push/openapi.h"
#include "server/features/push/posting.h"
#include "server/site/calls/answer.h"

typedef struct {
    KeyPair site_key;
    bool key_is_new; /* it has yet to be stored */
    Subscription subscription;
    bool is_unchanged;
} State;

bool push_check_on(Call *call) {
    CALL_NEW_STATE(call, State, NULL);
    return push_is_on() || problem_set(&call->problem, PROBLEM_NOT_FOUND,
                                       "This site sends no push messages. Its operator switches "
                                       "them on with --public-url.");
}

/* The key is made when it is first needed: by a reader, to spare the writer. */
static void read_key(Call *call, Reading *reading) {
    State *state = CALL_STATE(call, State);
    state->key_is_new = !store_load_push_key(reading->store, &state->site_key);
    if (state->key_is_new && !crypto_new_key_pair(&state->site_key))
        problem_set(&call->problem, PROBLEM_OVERLOADED, "No key could be made. Try again shortly.");
}

/* Another request may have been first. */
static void write_key(Call *call, Txn *txn) {
    State *state = CALL_STATE(call, State);
    if (state->key_is_new && !store_load_push_key(txn->store, &state->site_key))
        store_add_push_key(txn->store, &state->site_key);
}

static void answer_key(Call *call) {
    emit_object(&call->out, NULL);
    emit_text(&call->out, "public_key", CALL_STATE(call, State)->site_key.public_key);
    emit_object_end(&call->out);
    answer_json(call);
}

static void keep_and_answer_key(Call *call) {
    if (CALL_STATE(call, State)->key_is_new)
        call_write(call, write_key, answer_key);
    else
        answer_key(call);
}

void push_give_key(Call *call) {
    call_read(call, read_key, keep_and_answer_key);
}

static bool check_endpoint(const char *endpoint, Problem *problem) {
    char host[HOST_SIZE];
    UrlVerdict verdict = destinations_check_url(push_destinations(), endpoint, host);
    if (verdict == URL_MALFORMED || strlen(endpoint) > LONGEST_ENDPOINT)
        return problem_field(problem, "endpoint",
                             "\"endpoint\" must be the whole address that the browser gave, of at "
                             "most %d bytes.",
                             LONGEST_ENDPOINT);
    return verdict == URL_MAY_PASS ||
           problem_field(problem, "endpoint",
                         "This site sends no push messages to that address at %s. Its --push-allow "
                         "says where they may go.",
                         wording_quote(host).text);
}

/* A text that does not fit becomes "", which is no key. */
static void copy_key(const json_t *keys, const char *name, char *text, size_t size) {
    if ((size_t)snprintf(text, size, "%s", field_text(keys, name)) >= size)
        *text = '\0';
}

bool push_check_subscription(Call *call) {
    const char *endpoint = field_text(call->body, "endpoint");
    if (!push_check_on(call) || !check_endpoint(endpoint, &call->problem))
        return false;
    Subscription *subscription = &CALL_STATE(call, State)->subscription;
    BrowserKeys *keys = &subscription->keys;
    const json_t *given = json_object_get(call->body, "keys");
    subscription->player = call_player(call);
    memcpy(subscription->token, call->token_hash, sizeof subscription->token);
    snprintf(subscription->endpoint, sizeof subscription->endpoint, "%s", endpoint);
    copy_key(given, "p256dh", keys->public_key, sizeof keys->public_key);
    copy_key(given, "auth", keys->auth_secret, sizeof keys->auth_secret);
    subscription->language = field_is(call->body, "language", "fr") ? PUSH_FRENCH : PUSH_ENGLISH;
    return true;
}

static bool check_keys(const BrowserKeys *keys, Problem *problem) {
    if (!crypto_is_public_key(keys->public_key))
        return problem_field(
            problem, "keys.p256dh",
            "\"keys.p256dh\" must be a point on the curve P-256: 65 bytes, in base64url.");
    return crypto_is_auth_secret(keys->auth_secret) ||
           problem_field(problem, "keys.auth", "\"keys.auth\" must be 16 bytes, in base64url.");
}

static void read_subscription(Call *call, Reading *reading) {
    State *state = CALL_STATE(call, State);
    const Subscription *given = &state->subscription;
    Subscription stored;
    state->is_unchanged = store_find_subscription(reading->store, given->token, &stored) &&
                          !strcmp(stored.endpoint, given->endpoint) &&
                          !strcmp(stored.keys.public_key, given->keys.public_key) &&
                          !strcmp(stored.keys.auth_secret, given->keys.auth_secret) &&
                          stored.language == given->language;
    if (!state->is_unchanged && check_keys(&given->keys, &call->problem))
        read_key(call, reading);
}

static void write_subscription(Call *call, Txn *txn) {
    Subscription subscription = CALL_STATE(call, State)->subscription, old;
    write_key(call, txn);
    /* It takes the place of the token's own, and so keeps what waits for that. */
    if (store_find_subscription(txn->store, subscription.token, &old))
        subscription.key = old.key;
    /* A browser serves one player at a time: whoever has used it last. */
    int64_t holder = store_find_endpoint(txn->store, subscription.endpoint);
    if (holder && holder != subscription.key)
        store_remove_subscription(txn->store, holder);
    if (subscription.key) {
        store_save_subscription(txn->store, &subscription);
        return;
    }
    Subscriptions others = store_list_subscriptions(txn->store, subscription.player);
    if (others.count == MAX_SUBSCRIPTIONS)
        store_remove_subscription(txn->store, others.keys[0]);
    store_save_subscription(txn->store, &subscription);
    note_running_clocks(txn, &subscription);
}

/* The page sends its subscription at every visit, which as a rule needs no write. */
static void write_if_changed(Call *call) {
    if (CALL_STATE(call, State)->is_unchanged)
        answer_no_content(call);
    else
        call_write(call, write_subscription, answer_no_content);
}

void push_subscribe(Call *call) {
    call_read(call, read_subscription, write_if_changed);
}

void push_write_unsubscription(Call *call, Txn *txn) {
    Subscription subscription;
    if (store_find_subscription(txn->store, call->token_hash, &subscription))
        store_remove_subscription(txn->store, subscription.key);
}
