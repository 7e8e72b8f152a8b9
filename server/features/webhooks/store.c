#include "server/features/webhooks/store.h"

#include "db/columns.h"
#include "db/sql.h"

#define WEBHOOK_COLUMNS                                                                            \
    "pk, id, player, url, secret, events, state, waiting, failures, failing_since_ms, created_at," \
    " delivered_at, failed_at, failure"

static bool read_webhook(SqlRows rows, Webhook *webhook) {
    if (!sql_next(&rows))
        return false;
    *webhook = (Webhook){sql_integer(&rows)};
    sql_copy_text(&rows, webhook->id, sizeof webhook->id);
    webhook->player = sql_integer(&rows);
    sql_copy_text(&rows, webhook->url, sizeof webhook->url);
    sql_copy_text(&rows, webhook->secret, sizeof webhook->secret);
    webhook->events = (unsigned)sql_integer(&rows);
    webhook->state = (WebhookState)sql_integer(&rows);
    int64_t *const numbers[] = {&webhook->waiting,
                                &webhook->failures,
                                &webhook->failing_since_ms,
                                &webhook->created_at,
                                &webhook->delivered_at,
                                &webhook->failed_at,
                                NULL};
    for (int64_t *const *number = numbers; *number; number++)
        **number = sql_integer(&rows);
    sql_copy_text(&rows, webhook->failure, sizeof webhook->failure);
    sql_finish(&rows);
    return true;
}

bool store_load_webhook(Store *store, int64_t key, Webhook *webhook) {
    return read_webhook(
        sql_query(store, "SELECT " WEBHOOK_COLUMNS " FROM webhooks WHERE pk = $1", ARGS(INT(key))),
        webhook);
}

bool store_load_next_webhook(Store *store, PlayerKey player, int64_t after_key, Webhook *webhook) {
    return read_webhook(sql_query(store,
                                  "SELECT " WEBHOOK_COLUMNS
                                  " FROM webhooks WHERE player = $1 AND pk > $2 AND state < $3 "
                                  "ORDER BY player, pk LIMIT 1",
                                  ARGS(INT(player), INT(after_key), INT(WEBHOOK_REMOVED))),
                        webhook);
}

void store_save_webhook(Store *store, Webhook *webhook) {
    if (!webhook->key)
        webhook->key = sql_scalar(store, "SELECT max(pk) FROM webhooks", NO_ARGS, 0) + 1;
    sql_write_one(store,
                  "INSERT INTO webhooks (" WEBHOOK_COLUMNS
                  ") VALUES ($1, $2, $3, $4, $5, $6, $7, 0, $8, $9, $10, $11, $12, $13)"
                  " ON CONFLICT (pk) DO UPDATE SET state = $7, failures = $8, failing_since_ms = "
                  "$9, delivered_at = $11, failed_at = $12, failure = $13",
                  ARGS(INT(webhook->key), TEXT(webhook->id), INT(webhook->player),
                       TEXT(webhook->url), TEXT(webhook->secret), INT(webhook->events),
                       INT(webhook->state), INT(webhook->failures), INT(webhook->failing_since_ms),
                       INT(webhook->created_at), INT(webhook->delivered_at),
                       INT(webhook->failed_at), TEXT(webhook->failure)));
}

void store_delete_webhook(Store *store, int64_t key) {
    sql_write(store, "DELETE FROM webhooks WHERE pk = $1", ARGS(INT(key)));
}

static void collect(SqlRows rows, Listeners *listeners) {
    while (sql_next(&rows)) {
        listeners->keys = columns_grow(listeners->keys, listeners->count, sizeof *listeners->keys);
        listeners->keys[listeners->count++] = sql_integer(&rows);
    }
}

#define IS_LISTENING " state = 0 AND events & $2 > 0"

void store_add_listeners_that_keep_up(Store *store, PlayerKey player, WebhookEvent event,
                                      int64_t most_waiting, Listeners *listeners) {
    collect(sql_query(store,
                      "SELECT pk FROM webhooks WHERE player = $1 AND waiting < $3 AND" IS_LISTENING,
                      ARGS(INT(player), INT(1 << event), INT(most_waiting))),
            listeners);
}

void store_add_listeners(Store *store, PlayerKey player, WebhookEvent event, Listeners *listeners) {
    store_add_listeners_that_keep_up(store, player, event, INT64_MAX, listeners);
}

void store_add_tournament_listeners(Store *store, int64_t tournament, PlayerKey organiser,
                                    WebhookEvent event, Listeners *listeners) {
    store_add_listeners(store, organiser, event, listeners);
    collect(sql_query(store,
                      "SELECT w.pk FROM entrants e CROSS JOIN webhooks w WHERE tournament = $1 AND "
                      "w.player = e.player AND e.player <> $3 AND" IS_LISTENING,
                      ARGS(INT(tournament), INT(1 << event), INT(organiser))),
            listeners);
}

static void remove_last_ruling(Store *store, int64_t tournament) {
    int64_t key = sql_scalar(store, "SELECT pk FROM messages WHERE ruled_on > 0 AND ruled_on = $1",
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
    sql_write(store, "INSERT INTO messages VALUES ($1, $2, $3, $4)",
              ARGS(INT(key), TEXT(message->id), TEXT(message->body), INT(message->ruled_on)));
    for (size_t i = 0; i < listeners->count; i++) {
        sql_write(store, "INSERT INTO deliveries VALUES ($1, $2)",
                  ARGS(INT(listeners->keys[i]), INT(key)));
        sql_write(store, "UPDATE webhooks SET waiting = waiting + 1 WHERE pk = $1",
                  ARGS(INT(listeners->keys[i])));
    }
}

bool store_load_message(Store *store, int64_t webhook, Message *message) {
    SqlRows rows = sql_query(store,
                             "SELECT pk, id, body FROM messages WHERE pk = (SELECT min(message) "
                             "FROM deliveries WHERE webhook = $1)",
                             ARGS(INT(webhook)));
    if (!sql_next(&rows))
        return false;
    message->key = sql_integer(&rows);
    sql_copy_text(&rows, message->id, sizeof message->id);
    message->body = memory_copy_text(sql_text(&rows));
    sql_finish(&rows);
    return true;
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
    .tables = (const char *const[]){"webhooks", "messages", "deliveries", NULL},
    .terms = (const Term[]){{"events of webhooks", 0, WEBHOOK_EVENT_COUNT - 1}, {0}},
};
