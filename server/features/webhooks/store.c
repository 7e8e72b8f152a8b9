#include "server/features/webhooks/store.h"

#include "db/rows.h"

static const Column WEBHOOK_COLUMNS[] = {
    {"pk", MEMBER(Webhook, key), KEY},
    {"id", MEMBER(Webhook, id), FIXED},
    {"player", MEMBER(Webhook, player), FIXED},
    {"url", MEMBER(Webhook, url), FIXED},
    {"secret", MEMBER(Webhook, secret), FIXED},
    {"events", MEMBER(Webhook, events), FIXED},
    {"state", MEMBER(Webhook, state)},
    {"waiting", MEMBER(Webhook, waiting), FIXED, .value = "0"}, /* its deliveries keep the count */
    {"failures", MEMBER(Webhook, failures)},
    {"failing_since_ms", MEMBER(Webhook, failing_since_ms)},
    {"created_at", MEMBER(Webhook, created_at), FIXED},
    {"delivered_at", MEMBER(Webhook, delivered_at)},
    {"failed_at", MEMBER(Webhook, failed_at)},
    {"failure", MEMBER(Webhook, failure)},
    {0},
};
static const Table WEBHOOKS = {"webhooks", WEBHOOK_COLUMNS};

static const Column MESSAGE_COLUMNS[] = {
    {"pk", MEMBER(Message, key), KEY, .value = "$1"},
    {"id", MEMBER(Message, id)},
    {"body", MEMBER(Message, body)},
    {"ruled_on", MEMBER(Message, ruled_on), WRITE_ONLY},
    {0},
};
static const Table MESSAGES = {"messages", MESSAGE_COLUMNS};
static const Table DELIVERIES = {"deliveries", COLUMNS({"webhook"}, {"message"})};

bool store_load_webhook(Store *store, int64_t key, Webhook *webhook) {
    return rows_first(rows_query(store, &WEBHOOKS, "SELECT {columns} FROM webhooks WHERE pk = $1",
                                 ARGS(INT(key))),
                      webhook);
}

bool store_load_next_webhook(Store *store, PlayerKey player, int64_t after_key, Webhook *webhook) {
    return rows_first(rows_query(store, &WEBHOOKS,
                                 "SELECT {columns} FROM webhooks WHERE player = $1 AND pk > $2"
                                 " AND state < {WEBHOOK_REMOVED} ORDER BY player, pk LIMIT 1",
                                 ARGS(INT(player), INT(after_key))),
                      webhook);
}

void store_save_webhook(Store *store, Webhook *webhook) {
    if (!webhook->key)
        webhook->key = sql_scalar(store, "SELECT max(pk) FROM webhooks", NO_ARGS, 0) + 1;
    rows_write(store, &WEBHOOKS, "{upsert}", webhook, NO_ARGS);
}

void store_delete_webhook(Store *store, int64_t key) {
    sql_write(store, "DELETE FROM webhooks WHERE pk = $1", ARGS(INT(key)));
}

static void collect(SqlRows rows, Listeners *listeners) {
    while (sql_next(&rows))
        *LIST_ADD(listeners) = sql_integer(&rows);
}

#define IS_LISTENING " state = {WEBHOOK_ON} AND events & $2 > 0"

void store_add_listeners(Store *store, PlayerKey player, WebhookEvent event, int64_t most_waiting,
                         Listeners *listeners) {
    collect(sql_query(store,
                      "SELECT pk FROM webhooks WHERE player = $1 AND waiting < $3 AND" IS_LISTENING,
                      ARGS(INT(player), INT(1 << event), INT(most_waiting))),
            listeners);
}

Listeners store_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                          WebhookEvent event) {
    Listeners listeners = {0};
    store_add_listeners(store, tournament->organiser.key, event, INT64_MAX, &listeners);
    collect(sql_query(store,
                      "SELECT w.pk FROM entrants e" THEN_JOIN "webhooks w WHERE tournament = $1"
                      " AND w.player = e.player AND e.player <> $3 AND" IS_LISTENING,
                      ARGS(INT(tournament->key), INT(1 << event), INT(tournament->organiser.key))),
            &listeners);
    store_add_listeners(store, WEBHOOK_ADMIN, event, INT64_MAX, &listeners);
    return listeners;
}

static void remove_last_ruling(Store *store, int64_t tournament) {
    int64_t key = sql_scalar(store, "SELECT pk FROM messages WHERE " SET_AND_IS("ruled_on") "$1",
                             ARGS(INT(tournament)), 0);
    if (!key)
        return;
    sql_write(store,
              "UPDATE webhooks SET waiting = waiting - 1"
              " WHERE pk IN (SELECT webhook FROM deliveries WHERE message = $1)",
              ARGS(INT(key)));
    sql_write(store, "DELETE FROM deliveries WHERE message = $1", ARGS(INT(key)));
    sql_write(store, "DELETE FROM messages WHERE pk = $1", ARGS(INT(key)));
}

void store_post_message(Store *store, const Message *message, const Listeners *listeners) {
    if (message->ruled_on)
        remove_last_ruling(store, message->ruled_on);
    int64_t key = sql_scalar(store, "SELECT max(pk) FROM messages", NO_ARGS, 0) + 1;
    rows_write(store, &MESSAGES, "{insert}", message, ARGS(INT(key)));
    for (size_t i = 0; i < listeners->count; i++) {
        sql_write(store, "INSERT INTO deliveries VALUES ($1, $2)",
                  ARGS(INT(listeners->items[i]), INT(key)));
        sql_write(store, "UPDATE webhooks SET waiting = waiting + 1 WHERE pk = $1",
                  ARGS(INT(listeners->items[i])));
    }
}

bool store_load_message(Store *store, int64_t webhook, Message *message) {
    return rows_first(
        rows_query(store, &MESSAGES,
                   "SELECT {columns} FROM messages"
                   " WHERE pk = (SELECT min(message) FROM deliveries WHERE webhook = $1)",
                   ARGS(INT(webhook))),
        message);
}

/* The key of a message that has gone may be another's by now, so the id must agree. */
void store_remove_delivery(Store *store, int64_t webhook, const Message *message) {
    if (!sql_scalar(store,
                    "SELECT 1 FROM deliveries WHERE webhook = $1 AND message = $2 AND (SELECT id "
                    "FROM messages WHERE pk = $2) = $3",
                    ARGS(INT(webhook), INT(message->key), TEXT(message->id)), 0))
        return;
    sql_write(store, "DELETE FROM deliveries WHERE webhook = $1 AND message = $2",
              ARGS(INT(webhook), INT(message->key)));
    sql_write(store, "UPDATE webhooks SET waiting = waiting - 1 WHERE pk = $1", ARGS(INT(webhook)));
    sql_write(store,
              "DELETE FROM messages WHERE pk = $1 AND NOT EXISTS (SELECT 1 FROM deliveries WHERE "
              "message = $1)",
              ARGS(INT(message->key)));
}

const Schema WEBHOOKS_SCHEMA = {
    .tables = TABLES(&WEBHOOKS, &MESSAGES, &DELIVERIES),
    .constants = CONSTANTS(CONSTANT(WEBHOOK_ON), CONSTANT(WEBHOOK_REMOVED)),
    .terms = (const Term[]){{"events of webhooks", 0, WEBHOOK_EVENT_COUNT - 1}, {0}},
};
