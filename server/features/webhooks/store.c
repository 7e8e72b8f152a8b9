#include "server/features/webhooks/store.h"

#include <stdlib.h>

#include "common/now.h"
#include "db/gate.h"
#include "db/rows.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/webhooks/old_messages.h"

static const Column WEBHOOK_COLUMNS[] = {
    {"pk", MEMBER(Webhook, key), KEY},
    {"id", MEMBER(Webhook, id), FIXED},
    {"player", MEMBER(Webhook, player), FIXED},
    {"token", MEMBER(Webhook, token)},
    {"url", MEMBER(Webhook, url), FIXED},
    {"secret", MEMBER(Webhook, secret), FIXED},
    {"events", MEMBER(Webhook, events), FIXED},
    {"state", MEMBER(Webhook, state), WITHIN(WEBHOOK_ON, WEBHOOK_REMOVED)},
    {"suspensions", MEMBER(Webhook, suspensions)},
    {"dropped", MEMBER(Webhook, dropped)},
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
    {"corrected", MEMBER(Message, corrected), WRITE_ONLY},
    {"sender", MEMBER(Message, sender)},
    {"subject", MEMBER(Message, subject)},
    {"posted_at", MEMBER(Message, posted_at)},
    {0},
};
static const Table MESSAGES = {"messages", MESSAGE_COLUMNS};

static const Column DELIVERY_COLUMNS[] = {
    {"webhook", MEMBER(Delivery, webhook), KEY},
    {"message", MEMBER(Delivery, message), KEY},
    {"suspensions", MEMBER(Delivery, suspensions), FIXED},
    {"refusals", MEMBER(Delivery, refusals)},
    {"retry_ms", MEMBER(Delivery, retry_ms)},
    {0},
};
static const Table DELIVERIES = {"deliveries", DELIVERY_COLUMNS};
static const Table INVITEES = {"invitees", COLUMNS({"tournament"}, {"player"})};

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

bool store_has_webhook(Store *store, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM webhooks WHERE player = $1 LIMIT 1", ARGS(INT(player)),
                      0);
}

void store_delete_webhook(Store *store, int64_t key) {
    sql_write(store, "DELETE FROM webhooks WHERE pk = $1", ARGS(INT(key)));
}

void store_forget_failures(Store *store) {
    sql_write(store, "UPDATE webhooks SET failures = 0 WHERE failures > 0", NO_ARGS);
    sql_write(store, "UPDATE work SET due_ms = 0 WHERE kind = {WORK_WEBHOOK}", NO_ARGS);
}

static void collect(SqlRows rows, Listeners *listeners) {
    while (sql_next(&rows))
        *LIST_ADD(listeners) = sql_integer(&rows);
}

/* clang-format off */
/* Of the webhook `w`, with the event's bit as $2. */
#define IS_LISTENING \
    "state = {WEBHOOK_ON} AND events & $2 > 0" \
    " AND (w.player = {WEBHOOK_ADMIN} OR " SQL_MAY_HEAR("w.player") ")"

void store_add_listeners(Store *store, PlayerKey player, WebhookEvent event, int64_t most_waiting,
                         Listeners *listeners) {
    collect(sql_query(store,
                      "SELECT pk FROM webhooks w WHERE player = $1 AND waiting < $3"
                      " AND " IS_LISTENING,
                      ARGS(INT(player), INT(1 << event), INT(most_waiting))),
            listeners);
}

Listeners store_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                          WebhookEvent event) {
    Listeners listeners = {0};
    store_add_listeners(store, tournament->organiser.key, event, INT64_MAX, &listeners);
    for (int i = 0; i < tournament->co_organiser_count; i++)
        store_add_listeners(store, tournament->co_organisers[i], event, INT64_MAX, &listeners);
    collect(sql_query(store,
                      "SELECT w.pk FROM tournaments t" THEN_JOIN "entrants e" THEN_JOIN "webhooks w"
                      " WHERE t.pk = $1 AND e.tournament = $1 AND " SQL_IS_ENTERED("e", "t")
                      " AND w.player = e.player AND e.player <> $3"
                      " AND NOT " SQL_CO_ORGANISES("e.player", "t") " AND " IS_LISTENING,
                      ARGS(INT(tournament->key), INT(1 << event), INT(tournament->organiser.key))),
            &listeners);
    store_add_listeners(store, WEBHOOK_ADMIN, event, INT64_MAX, &listeners);
    return listeners;
}

Listeners store_take_invitees(Store *store, int64_t tournament, int64_t most_waiting) {
    Listeners listeners = {0};
    collect(sql_query(store,
                      "SELECT w.pk FROM tournaments t" THEN_JOIN "invitees i" THEN_JOIN "webhooks w"
                      " WHERE t.pk = $1 AND i.tournament = $1"
                      " AND " SQL_INVITATION_STANDS("i.player", "t")
                      " AND w.player = i.player AND waiting < $3 AND " IS_LISTENING,
                      ARGS(INT(tournament), INT(1 << WEBHOOK_TOURNAMENT_INVITED),
                           INT(most_waiting))),
            &listeners);
    sql_write(store, "DELETE FROM invitees WHERE tournament = $1", ARGS(INT(tournament)));
    return listeners;
}
/* clang-format on */

void store_add_invitee(Store *store, int64_t tournament, PlayerKey player) {
    sql_write(store, "INSERT INTO invitees VALUES ($1, $2) ON CONFLICT DO NOTHING",
              ARGS(INT(tournament), INT(player)));
}

void store_post_message(Store *store, const Message *message, const Listeners *listeners) {
    int64_t key = sql_scalar(store, "SELECT max(pk) FROM messages", NO_ARGS, 0) + 1;
    rows_write(store, &MESSAGES, "{insert}", message, ARGS(INT(key)));
    for (size_t i = 0; i < listeners->count; i++) {
        sql_write(store,
                  "INSERT INTO deliveries (webhook, message, suspensions)"
                  " VALUES ($1, $2, (SELECT suspensions FROM webhooks WHERE pk = $1))",
                  ARGS(INT(listeners->items[i]), INT(key)));
        sql_write(store, "UPDATE webhooks SET waiting = waiting + 1 WHERE pk = $1",
                  ARGS(INT(listeners->items[i])));
    }
}

bool store_load_message(Store *store, int64_t key, Message *message) {
    return rows_first(rows_query(store, &MESSAGES, "SELECT {columns} FROM messages WHERE pk = $1",
                                 ARGS(INT(key))),
                      message);
}

bool store_load_next_message(Store *store, int64_t after_key, Message *message) {
    return rows_first(rows_query(store, &MESSAGES,
                                 "SELECT {columns} FROM messages WHERE pk > $1 ORDER BY pk LIMIT 1",
                                 ARGS(INT(after_key))),
                      message);
}

bool store_load_next_message_about(Store *store, const char *subject, int64_t after_key,
                                   Message *message) {
    return rows_first(rows_query(store, &MESSAGES,
                                 "SELECT {columns} FROM messages WHERE subject <> ''"
                                 " AND subject = $1 AND pk > $2 ORDER BY subject, pk LIMIT 1",
                                 ARGS(TEXT(subject), INT(after_key))),
                      message);
}

void store_save_message(Store *store, const Message *message) {
    sql_write_one(store,
                  "UPDATE messages SET body = $2, subject = $3, posted_at = $4 WHERE pk = $1",
                  ARGS(INT(message->key), TEXT(message->body), TEXT(message->subject),
                       INT(message->posted_at)));
}

bool store_is_retitling(Store *store) {
    return sql_scalar(store, "SELECT 1 FROM work WHERE kind = {WORK_RETITLING} LIMIT 1", NO_ARGS,
                      0);
}

void store_withdraw_message(Store *store, int64_t key) {
    sql_write(store,
              "UPDATE webhooks SET waiting = waiting - 1"
              " WHERE pk IN (SELECT webhook FROM deliveries WHERE message = $1)",
              ARGS(INT(key)));
    sql_write(store, "DELETE FROM deliveries WHERE message = $1", ARGS(INT(key)));
    sql_write(store, "DELETE FROM messages WHERE pk = $1", ARGS(INT(key)));
}

/* `query` gives the keys of the messages about `subject`. */
static void withdraw_messages(Store *store, const char *query, int64_t subject) {
    for (int64_t key; (key = sql_scalar(store, query, ARGS(INT(subject)), 0));)
        store_withdraw_message(store, key);
}

void store_withdraw_rulings(Store *store, int64_t tournament) {
    withdraw_messages(store, "SELECT pk FROM messages WHERE " SET_AND_IS("ruled_on") "$1",
                      tournament);
}

void store_withdraw_corrections(Store *store, int64_t match) {
    withdraw_messages(store, "SELECT pk FROM messages WHERE " SET_AND_IS("corrected") "$1", match);
}

bool store_load_oldest_delivery(Store *store, int64_t webhook, Delivery *delivery) {
    return rows_first(rows_query(store, &DELIVERIES,
                                 "SELECT {columns} FROM deliveries WHERE webhook = $1"
                                 " ORDER BY webhook, message LIMIT 1",
                                 ARGS(INT(webhook))),
                      delivery);
}

bool store_load_next_delivery(Store *store, int64_t webhook, Delivery *delivery) {
    return rows_first(rows_query(store, &DELIVERIES,
                                 "SELECT {columns} FROM deliveries WHERE webhook = $1"
                                 " AND retry_ms = 0 ORDER BY webhook, message LIMIT 1",
                                 ARGS(INT(webhook))),
                      delivery);
}

/* The key of a message that has gone may be another's by now, so the id must agree. */
bool store_find_delivery(Store *store, int64_t webhook, const Message *message,
                         Delivery *delivery) {
    return rows_first(
        rows_query(store, &DELIVERIES,
                   "SELECT {columns} FROM deliveries WHERE webhook = $1"
                   " AND message = $2 AND (SELECT id FROM messages WHERE pk = $2) = $3",
                   ARGS(INT(webhook), INT(message->key), TEXT(message->id))),
        delivery);
}

void store_save_delivery(Store *store, const Delivery *delivery) {
    rows_write(store, &DELIVERIES, "UPDATE deliveries SET {changes} WHERE {key}", delivery,
               NO_ARGS);
}

void store_remove_delivery(Store *store, const Delivery *delivery) {
    sql_write(store, "DELETE FROM deliveries WHERE webhook = $1 AND message = $2",
              ARGS(INT(delivery->webhook), INT(delivery->message)));
    sql_write(store, "UPDATE webhooks SET waiting = waiting - 1 WHERE pk = $1",
              ARGS(INT(delivery->webhook)));
    sql_write(store,
              "DELETE FROM messages WHERE pk = $1"
              " AND NOT EXISTS (SELECT 1 FROM deliveries WHERE message = $1)",
              ARGS(INT(delivery->message)));
}

int64_t store_next_retry_ms(Store *store, int64_t webhook) {
    return sql_scalar(store,
                      "SELECT min(retry_ms) FROM deliveries WHERE webhook = $1 AND retry_ms > 0",
                      ARGS(INT(webhook)), 0);
}

void store_put_back_deliveries(Store *store, int64_t webhook, int64_t now_ms) {
    sql_write(store,
              "UPDATE deliveries SET retry_ms = 0"
              " WHERE webhook = $1 AND retry_ms > 0 AND retry_ms <= $2",
              ARGS(INT(webhook), INT(now_ms)));
}

static void upgrade_old_messages(Store *store) {
    for (Message message = {0}; store_load_next_message(store, message.key, &message);
         free(message.body)) {
        old_message_upgrade(store, &message.body, message.subject);
        message.posted_at = now_wall_ms();
        store_save_message(store, &message);
    }
}

/* clang-format off */
static const char *const CHECKS[] = {
    "SELECT 'webhook ' || id || ': its count of waiting messages differs' FROM webhooks w"
    " WHERE waiting <> (SELECT count(*) FROM deliveries WHERE webhook = w.pk)",

    "SELECT DISTINCT 'webhook ' || id || ': its messages would never be sent'"
    " FROM webhooks w JOIN deliveries ON webhook = w.pk"
    " WHERE " NONE_IN("work WHERE subject = w.pk AND kind ="
                      " CASE WHEN retry_ms = 0 THEN {WORK_WEBHOOK} ELSE {WORK_SET_ASIDE} END"),

    "SELECT DISTINCT 'webhook ' || id || ': its owner is cut off, and would be sent messages'"
    " FROM webhooks w JOIN deliveries d ON webhook = w.pk WHERE state = {WEBHOOK_ON}"
    " AND d.suspensions = w.suspensions AND NOT " SQL_MAY_HEAR("w.player"),

    "SELECT 'webhook ' || id || ': its owner is gone' FROM webhooks w"
    " WHERE state < {WEBHOOK_REMOVED} AND player <> {WEBHOOK_ADMIN}"
    " AND " NONE_IN("players p WHERE p.pk = w.player AND deleted = 0"),

    "SELECT 'message ' || id || ': it waits for no webhook' FROM messages m"
    " WHERE " NONE_IN("deliveries WHERE message = m.pk"),

    "SELECT DISTINCT 'tournament ' || id || ': its invitees would never be told'"
    " FROM tournaments t JOIN invitees ON tournament = t.pk"
    " WHERE " NONE_IN("work WHERE kind = {WORK_INVITEES} AND subject = t.pk"),
    NULL};
/* clang-format off */
static const Share SHARED[] = {
    {"webhooks", "webhooks s WHERE player = $1 AND state <> {WEBHOOK_REMOVED}", BY({"s.pk"}),
     SHOWN({"id"}, {"url"}, {"events", AS_WORDS, .words = WEBHOOK_EVENT_NAMES},
           {"enabled", AS_BOOL, "1 - state"}, {"waiting", AS_NUMBER},
           {"created_at", AS_TIME}, {"delivered_at", AS_TIME}, {"failed_at", AS_TIME},
           {"failure"})},
    {0},
};
/* clang-format on */

/* clang-format on */

const Schema WEBHOOKS_SCHEMA = {
    .tables = TABLES(&WEBHOOKS, &MESSAGES, &DELIVERIES, &INVITEES),
    .constants = CONSTANTS(CONSTANT(WEBHOOK_ON), CONSTANT(WEBHOOK_REMOVED), CONSTANT(WEBHOOK_ADMIN),
                           CONSTANT(WORK_WEBHOOK), CONSTANT(WORK_SET_ASIDE),
                           CONSTANT(WORK_INVITEES), CONSTANT(WORK_RETITLING)),
    .terms = (const Term[]){{"events of webhooks", 0, WEBHOOK_EVENT_COUNT - 1}, {0}},
    .steps = (const MigrationStep[]){{30, upgrade_old_messages}, {0}},
    .checks = CHECKS,
    .shares = SHARED,
    .withheld = WITHHELD(
        {"messages deliveries invitees", "news of matches and tournaments, on its way out"}),
};
