#include "server/features/webhooks/erasing.h"

#include <stdlib.h>
#include <string.h>

#include "api/name_in_text.h"
#include "db/log.h"
#include "db/players.h"
#include "server/features/erasure/former_names.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/webhooks/bodies.h"
#include "server/features/webhooks/owners.h"
#include "server/features/webhooks/store.h"
#include "server/site/commit/due.h"

static void save(Txn *txn, Message *message, json_t *body) {
    if (body_store_in(body, &message->body)) {
        store_save_message(txn->store, message);
        store_note_erasure(txn->store);
    }
}

/* A match has few: one of its end and one of its last correction, for each player and the admin. */
void erasing_follow_notes(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    for (Message message = {0};
         store_load_next_message_about(txn->store, record->id, message.key, &message);
         free(message.body)) {
        json_t *body = body_parse(message.body);
        body_replace_text(body, "result", "detail", record->note);
        body_replace_text(body, "aborted", "note", record->note);
        body_replace_text(body, "correction", "note", record->correction.note);
        body_replace_text(body, "annulled", "note", record->annulment.note);
        save(txn, &message, body);
    }
}

void erasing_follow_title(Txn *txn, const Event *event) {
    Message first;
    if (!store_load_next_message_about(txn->store, event->tournament->id, 0, &first))
        return;
    free(first.body);
    due_save_work(txn, &(Work){WORK_RETITLING, event->tournament->key, .due_ms = txn->now_ms});
}

bool erasing_replace_titles(Txn *txn, Work *work) {
    TournamentRecord tournament;
    Message message;
    if (!store_load_tournament(txn->store, work->subject, &tournament) ||
        !store_load_next_message_about(txn->store, tournament.id, work->cursor, &message))
        return false;
    if (tournament.hidden && message.sender) { /* an invitation, which no longer stands */
        store_withdraw_message(txn->store, message.key);
        store_note_erasure(txn->store);
    } else {
        json_t *body = body_parse(message.body);
        body_replace_text(body, NULL, "name", tournament.hidden ? NAME_TAKEN_OUT : tournament.name);
        save(txn, &message, body);
    }
    free(message.body);
    work->cursor = message.key;
    return true;
}

/* In a later transaction, since the rest of this one may still write messages with the old name. */
void erasing_follow_removal(Txn *txn, const Event *event) {
    owners_remove_webhooks(txn, event);
    due_save_work(txn, &(Work){WORK_ERASING_NAMES, event->player, .due_ms = txn->now_ms + 1});
}

typedef struct {
    const char *former, *present;
} Renaming;

static const char *rename_if_former(const char *name, void *context) {
    const Renaming *renaming = context;
    return strcmp(name, renaming->former) ? NULL : renaming->present;
}

/* Only one player has a name at a time, so the message's date says whose it is. */
static void replace_names(Txn *txn, Message *message, const FormerNames *names,
                          const char *present) {
    for (const FormerName *name = names->items; name < names->items + names->count; name++) {
        if (!former_name_was_theirs(name, message->posted_at) || !strstr(message->body, name->name))
            continue;
        json_t *body = body_parse(message->body);
        body_replace_names(body, rename_if_former, &(Renaming){name->name, present});
        save(txn, message, body);
    }
}

bool erasing_replace_names(Txn *txn, Work *work) {
    PlayerRecord player;
    FormerNames names;
    Message message;
    if (!store_load_player(txn->store, work->subject, &player))
        return false;
    store_load_former_names(txn->store, work->subject, &names);
    do {
        if (!store_load_next_message(txn->store, work->cursor, &message))
            return false;
        replace_names(txn, &message, &names, player.person.name);
        free(message.body);
        work->cursor = message.key;
    } while (txn_has_room(txn));
    return true;
}

/* Which titles they wrote is not known here, so a removal waits for all that are being replaced. */
bool erasing_is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_ERASING_NAMES, player, &(Work){0}) ||
           store_has_webhook(store, player) || store_is_retitling(store);
}
