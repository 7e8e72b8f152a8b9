/* Listing a player's tokens, and ending them. */
#include <stdlib.h>

#include "api/emit.h"
#include "db/tokens.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/paging.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"
#include "server/site/players/recovery.h"
#include "server/site/players/routes/account_steps.h"
#include "server/site/players/token_uses.h"

/* A cursor holds the last token's scope and time, and then its id, as bytes. */
enum { KEY_OF_SCOPE, KEY_OF_TIME, KEY_OF_ID };
_Static_assert(TOKEN_ID_LENGTH <= (CURSOR_KEYS - KEY_OF_ID) * sizeof(int64_t), "an id fits");

static Cursor cursor_after(const TokenRecord *token) {
    Cursor cursor = {{[KEY_OF_SCOPE] = token->events_only, [KEY_OF_TIME] = token->created_at}};
    memcpy(&cursor.keys[KEY_OF_ID], token->hash, TOKEN_ID_LENGTH);
    return cursor;
}

static TokenRecord token_before(const Cursor *cursor) {
    TokenRecord token = {.events_only = cursor->keys[KEY_OF_SCOPE],
                         .created_at = cursor->keys[KEY_OF_TIME]};
    memcpy(token.hash, &cursor->keys[KEY_OF_ID], TOKEN_ID_LENGTH);
    if (!token_id_is_well_formed(token.hash))
        *token.hash = '\0';
    return token;
}

static void emit_token(Call *call, const TokenRecord *token) {
    bool is_current = strcmp(token->hash, call->token_hash) == 0;
    int64_t hour_at = token_uses_hour_of(calendar_now_at(&call->site->calendar));
    Buffer *out = &call->out;
    emit_object(out, NULL);
    emit_text(out, "id", token_id(token).text);
    emit_text(out, "scope", token->events_only ? "events" : "full");
    emit_text(out, "origin", TOKEN_ORIGIN_NAMES[token->origin]);
    emit_time(out, "created_at", token->created_at);
    /* This very use may not be stored yet. */
    emit_time(out, "last_used_at", is_current ? hour_at : token->last_used_at);
    emit_bool(out, "current", is_current);
    emit_object_end(out);
}

void devices_read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tokens", &page))
        return;
    TokenRecord after =
        page.resumed ? token_before(&page.after) : (TokenRecord){.created_at = INT64_MAX};
    after.player = call_player(call);
    TokenList list = {0};
    if (!after.events_only && !field_is(call->query, "scope", "events"))
        store_list_tokens(reading->store, &after, page.limit + 1, &list);
    if (!after.events_only)
        after = (TokenRecord){.player = after.player, .events_only = true, .created_at = INT64_MAX};
    if (!field_is(call->query, "scope", "full"))
        store_list_tokens(reading->store, &after, page.limit + 1 - list.count, &list);
    Cursor last;
    for (size_t i = 0; i < list.count && i < page.limit; i++) {
        emit_token(call, &list.items[i]);
        last = cursor_after(&list.items[i]);
    }
    page_end(call, &page, list.count > page.limit ? &last : NULL);
    free(list.items);
}

void devices_write_sign_out(Call *call, Txn *txn) {
    account_end_token(txn, &call->caller->person, call->token_hash);
}

void devices_write_end(Call *call, Txn *txn) {
    TokenRecord token;
    if (!store_find_token_by_id(txn->store, call_player(call), call->parameters[0], &token)) {
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "You have no token with this id. GET /v1/tokens lists those that work.");
        return;
    }
    if (!token.events_only && strcmp(token.hash, call->token_hash) != 0)
        recovery_end_doubtful_code(txn, token.player, call->token_hash);
    account_end_token(txn, &call->caller->person, token.hash);
}

void devices_write_end_others(Call *call, Txn *txn) {
    recovery_end_doubtful_code(txn, call_player(call), call->token_hash);
    account_end_other_tokens(txn, &call->caller->person, call->token_hash);
}

void devices_answer_ended(Call *call) {
    account_await_aftermath(call, call_player(call), answer_no_content);
}
