#include "server/features/push/store.h"

#include "db/restores.h"
#include "db/rows.h"
#include "server/features/tournaments/store/parts.h"

static const Column KEY_COLUMNS[] = {
    {"site", COLUMN_TEXT, .use = KEY, .value = "$1"},
    {"public_key", MEMBER(KeyPair, public_key)},
    {"private_key", MEMBER(KeyPair, private_key)},
    {0},
};
static const Table PUSH_KEYS = {"push_keys", KEY_COLUMNS};

static const Column SUBSCRIPTION_COLUMNS[] = {
    {"pk", MEMBER(Subscription, key), KEY},
    {"player", MEMBER(Subscription, player), FIXED},
    {"token", MEMBER(Subscription, token), FIXED},
    {"endpoint", MEMBER(Subscription, endpoint)},
    {"public_key", MEMBER(Subscription, keys.public_key)},
    {"auth_secret", MEMBER(Subscription, keys.auth_secret)},
    {"language", MEMBER(Subscription, language),
     TERM("languages of push messages", 0, PUSH_LANGUAGE_COUNT - 1)},
    {"failures", MEMBER(Subscription, failures)},
    {"resumes_ms", MEMBER(Subscription, resumes_ms)},
    {0},
};
static const Table SUBSCRIPTIONS = {"subscriptions", SUBSCRIPTION_COLUMNS};

static const Column NOTICE_COLUMNS[] = {
    {"subscription", MEMBER(Notice, subscription), KEY},
    {"subject", MEMBER(Notice, subject), KEY},
    {"kind", MEMBER(Notice, kind), KEY, TERM("kinds of notice", 0, NOTICE_KIND_COUNT - 1)},
    {"due_ms", MEMBER(Notice, due_ms)},
    {0},
};
static const Table NOTICES = {"notices", NOTICE_COLUMNS};

bool store_load_push_key(Store *store, KeyPair *pair) {
    char site[RECORD_ID_SIZE];
    store_load_site_id(store, site);
    return rows_first(rows_query(store, &PUSH_KEYS,
                                 "SELECT {columns} FROM push_keys WHERE site = $1",
                                 ARGS(TEXT(site))),
                      pair);
}

void store_add_push_key(Store *store, const KeyPair *pair) {
    char site[RECORD_ID_SIZE];
    store_load_site_id(store, site);
    rows_write(store, &PUSH_KEYS, "{insert}", pair, ARGS(TEXT(site)));
}

bool store_load_subscription(Store *store, int64_t key, Subscription *subscription) {
    return rows_first(rows_query(store, &SUBSCRIPTIONS,
                                 "SELECT {columns} FROM subscriptions WHERE pk = $1",
                                 ARGS(INT(key))),
                      subscription);
}

bool store_find_subscription(Store *store, const char *token_hash, Subscription *subscription) {
    return rows_first(rows_query(store, &SUBSCRIPTIONS,
                                 "SELECT {columns} FROM subscriptions WHERE token = $1",
                                 ARGS(TEXT(token_hash))),
                      subscription);
}

void store_save_subscription(Store *store, Subscription *subscription) {
    if (!subscription->key)
        subscription->key = sql_scalar(store, "SELECT max(pk) FROM subscriptions", NO_ARGS, 0) + 1;
    rows_write(store, &SUBSCRIPTIONS, "{upsert}", subscription, NO_ARGS);
}

void store_remove_subscription(Store *store, int64_t key) {
    sql_write(store, "DELETE FROM subscriptions WHERE pk = $1", ARGS(INT(key)));
}

int64_t store_find_endpoint(Store *store, const char *endpoint) {
    return sql_scalar(store, "SELECT pk FROM subscriptions WHERE endpoint = $1",
                      ARGS(TEXT(endpoint)), 0);
}

Subscriptions store_list_subscriptions(Store *store, PlayerKey player) {
    Subscriptions list = {0};
    SqlRows rows = sql_query(store,
                             "SELECT pk FROM subscriptions WHERE player = $1"
                             " ORDER BY player, pk LIMIT {MAX_SUBSCRIPTIONS}",
                             ARGS(INT(player)));
    while (sql_next(&rows))
        list.keys[list.count++] = sql_integer(&rows);
    return list;
}

void store_save_notice(Store *store, const Notice *notice) {
    rows_write(store, &NOTICES, "{upsert}", notice, NO_ARGS);
}

void store_wake_subscription(Store *store, int64_t subscription, int64_t due_ms) {
    sql_write(store,
              "INSERT INTO work (kind, subject, stage, leases, due_ms)"
              " VALUES ({WORK_PUSH}, $1, 0, 0, $2) ON CONFLICT (kind, subject)"
              " DO UPDATE SET due_ms = $2 WHERE work.leases = 0 AND work.due_ms > $2",
              ARGS(INT(subscription), INT(due_ms)));
}

bool store_load_next_notice(Store *store, int64_t subscription, Notice *notice) {
    return rows_first(rows_query(store, &NOTICES,
                                 "SELECT {columns} FROM notices WHERE subscription = $1"
                                 " ORDER BY subscription, due_ms, kind LIMIT 1",
                                 ARGS(INT(subscription))),
                      notice);
}

void store_remove_notice(Store *store, const Notice *notice) {
    rows_write_any(store, &NOTICES,
                   "DELETE FROM notices WHERE {key} AND " UNINDEXED("due_ms") " = $1", notice,
                   ARGS(INT(notice->due_ms)));
}

void store_remove_match_notices(Store *store, int64_t subscription, int64_t match) {
    sql_write(store,
              "DELETE FROM notices WHERE subscription = $1 AND subject = $2"
              " AND kind >= {NOTICE_INVITATION}",
              ARGS(INT(subscription), INT(match)));
}

void store_remove_news_notices(Store *store, int64_t subscription) {
    sql_write(store,
              "DELETE FROM notices WHERE subscription = $1"
              " AND kind IN ({NOTICE_BEGUN}, {NOTICE_ENDED})",
              ARGS(INT(subscription)));
}

void store_clear_push_backlog(Store *store) {
    sql_write(store, "DELETE FROM notices WHERE kind <> {NOTICE_LOW_CLOCK}", NO_ARGS);
    sql_write(store, "UPDATE subscriptions SET failures = 0, resumes_ms = 0 WHERE failures > 0",
              NO_ARGS);
}

void store_wake_round_warnings(Store *store) {
    sql_write(store, "UPDATE work SET due_ms = 0 WHERE kind = {WORK_ROUND_WARNING}", NO_ARGS);
}

/* clang-format off */
bool store_guest_is_awaited(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM tournaments t WHERE pk = $1"
                      " AND " NONE_IN("entrants WHERE tournament = $1 AND player = $2")
                      " AND " SQL_INVITATION_STANDS("$2", "t"),
                      ARGS(INT(tournament), INT(player)), 0);
}

static const char *const CHECKS[] = {
    "SELECT 'push subscription ' || pk || ': its token is not its player''s' FROM subscriptions s"
    " WHERE " NONE_IN("tokens WHERE hash = s.token AND player = s.player AND events_only = 0"),

    "SELECT DISTINCT 'push subscription ' || subscription || ': its messages would never be sent'"
    " FROM notices n WHERE " NONE_IN("work WHERE kind = {WORK_PUSH} AND subject = n.subscription"),

    "SELECT 'player number ' || player || ': they have too many push subscriptions'"
    " FROM subscriptions GROUP BY player HAVING count(*) > {MAX_SUBSCRIPTIONS}",
    NULL};
/* clang-format off */
static const Share SHARED[] = {
    /* Nothing can be sent to the endpoint without the keys, which are left out. */
    {"push_subscriptions", "subscriptions s WHERE player = $1", BY({"s.pk"}),
     SHOWN({"token_id", AS_TEXT, "substr(token, 1, {TOKEN_ID_LENGTH})"},
           {"endpoint"}, {"language", AS_WORD, .words = WORD_LIST("en", "fr")})},
    {0},
};
/* clang-format on */

/* clang-format on */

const Schema PUSH_SCHEMA = {
    .tables = TABLES(&PUSH_KEYS, &SUBSCRIPTIONS, &NOTICES),
    .constants =
        CONSTANTS(CONSTANT(WORK_PUSH), CONSTANT(WORK_ROUND_WARNING), CONSTANT(MAX_SUBSCRIPTIONS),
                  CONSTANT(NOTICE_INVITATION), CONSTANT(NOTICE_BEGUN), CONSTANT(NOTICE_LOW_CLOCK),
                  CONSTANT(NOTICE_ENDED)),
    .checks = CHECKS,
    .shares = SHARED,
    .withheld = WITHHELD({"push_keys", "the site's own"},
                         {"notices", "news of matches and tournaments, on its way out"}),
};
