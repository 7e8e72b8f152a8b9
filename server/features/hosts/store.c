#include "server/features/hosts/store.h"

#include "db/players.h"
#include "db/rows.h"

static const Column HOST_COLUMNS[] = {
    {"pk", MEMBER(HostRecord, key), KEY},
    {"id", MEMBER(HostRecord, id), FIXED},
    {"owner", MEMBER(HostRecord, owner), FIXED},
    {"name", MEMBER(HostRecord, name), FIXED},
    {"jobs", MEMBER(HostRecord, jobs), FIXED},
    {"languages", MEMBER(HostRecord, languages), FIXED},
    {"tournaments", MEMBER(HostRecord, tournaments), FIXED},
    {"last_kind", MEMBER(HostRecord, last_kind), WITHIN(TASK_GAME, TASK_TRIAL)},
    {"has_left", MEMBER(HostRecord, has_left)},
    {0},
};
static const Table HOSTS = {"hosts", HOST_COLUMNS};

static const Column TASK_COLUMNS[] = {
    {"kind", MEMBER(HostTask, kind), KEY, TERM("kinds of a host's task", TASK_GAME, TASK_TRIAL)},
    {"subject", MEMBER(HostTask, subject), KEY},
    {"host", MEMBER(HostTask, host)},
    {"tournament", MEMBER(HostTask, tournament)},
    {"x_program", MEMBER(HostTask, programs[SIDE_X])},
    {"o_program", MEMBER(HostTask, programs[SIDE_O])},
    {"began_ms", MEMBER(HostTask, began_ms)},
    {0},
};
static const Table TASKS = {"host_tasks", TASK_COLUMNS};
static const Table FAILED_BUILDS = {"failed_builds", COLUMNS({"host"}, {"program"})};

#define SELECT_HOSTS "SELECT {columns} FROM hosts WHERE "

bool store_load_host(Store *store, int64_t key, HostRecord *host) {
    return rows_first(rows_query(store, &HOSTS, SELECT_HOSTS "pk = $1", ARGS(INT(key))), host);
}

bool store_find_host(Store *store, const char *id, HostRecord *host) {
    return rows_first(
        rows_query(store, &HOSTS, SELECT_HOSTS "id = $1 AND has_left = 0", ARGS(TEXT(id))), host);
}

void store_add_hosts_of(Store *store, PlayerKey owner, HostRecords *hosts) {
    ROWS_COLLECT(rows_query(store, &HOSTS,
                            SELECT_HOSTS "owner = $1 AND has_left = 0 ORDER BY owner, pk",
                            ARGS(INT(owner))),
                 hosts);
}

int store_count_hosts(Store *store, PlayerKey owner) {
    return (int)sql_scalar(store, "SELECT count(*) FROM hosts WHERE owner = $1", ARGS(INT(owner)),
                           0);
}

void store_save_host(Store *store, HostRecord *host) {
    if (!host->key)
        host->key = sql_scalar(store, "SELECT max(pk) FROM hosts", NO_ARGS, 0) + 1;
    rows_write(store, &HOSTS, "{upsert}", host, NO_ARGS);
}

void store_remove_host(Store *store, int64_t key) {
    sql_write(store, "DELETE FROM failed_builds WHERE host = $1", ARGS(INT(key)));
    sql_write(store, "DELETE FROM hosts WHERE pk = $1", ARGS(INT(key)));
}

void store_dismiss_all_hosts(Store *store) {
    sql_write(store, "UPDATE hosts SET has_left = 1", NO_ARGS);
    sql_write(store, "UPDATE work SET due_ms = 0 WHERE kind = {WORK_HOST_LEASE}", NO_ARGS);
}

HostTasks store_load_tasks(Store *store, int64_t host) {
    HostTasks tasks = {0};
    ROWS_COLLECT(
        rows_query(store, &TASKS,
                   "SELECT {columns} FROM host_tasks WHERE host = $1 ORDER BY host, kind, subject",
                   ARGS(INT(host))),
        &tasks);
    return tasks;
}

int store_count_tasks(Store *store, int64_t host) {
    return (int)sql_scalar(store, "SELECT count(*) FROM host_tasks WHERE host = $1",
                           ARGS(INT(host)), 0);
}

bool store_load_task(Store *store, HostTaskKind kind, int64_t subject, HostTask *task) {
    return rows_first(
        rows_query(store, &TASKS,
                   "SELECT {columns} FROM host_tasks WHERE kind = $1 AND subject = $2",
                   ARGS(INT(kind), INT(subject))),
        task);
}

void store_add_task(Store *store, const HostTask *task) {
    rows_write(store, &TASKS, "{insert}", task, NO_ARGS);
}

void store_remove_task(Store *store, HostTaskKind kind, int64_t subject) {
    sql_write(store, "DELETE FROM host_tasks WHERE kind = $1 AND subject = $2",
              ARGS(INT(kind), INT(subject)));
}

void store_add_failed_build(Store *store, int64_t host, int64_t program) {
    sql_write(store, "INSERT INTO failed_builds VALUES ($1, $2) ON CONFLICT DO NOTHING",
              ARGS(INT(host), INT(program)));
}

bool store_has_failed_build(Store *store, int64_t host, int64_t program) {
    return sql_scalar(store, "SELECT 1 FROM failed_builds WHERE host = $1 AND program = $2",
                      ARGS(INT(host), INT(program)), 0);
}

static Keys collect_keys(SqlRows rows) {
    Keys keys = {0};
    while (sql_next(&rows))
        *LIST_ADD(&keys) = sql_integer(&rows);
    return keys;
}

/* In the following, $1 is the host's owner, $2 its list of tournaments, and $3 the limit. */
/* clang-format off */
#define IS_IN_LIST(word, list) "replace(',' || " list ", ',' || " word " || ',', '') <> ',' || " list
#define MAY_HAVE_WORK                                                                              \
    " t.status <= {TOURNAMENT_RUNNING}"                                                            \
    " AND ($2 = '' OR " IS_IN_LIST("t.id", "$2") ")" \
    " AND ((SELECT 1 FROM pairings WHERE tournament = t.pk AND need > {NEED_NOTHING} LIMIT 1) = 1" \
    " OR (SELECT 1 FROM programs WHERE tournament = t.pk AND status <= {PROGRAM_WAITING}"          \
    "  LIMIT 1) = 1)"
#define OWN_FIRST " ORDER BY CASE WHEN organiser = $1 THEN 0 ELSE 1 END, random() LIMIT $3"

static const char BUSY_FOR_ADMIN[] =
    "SELECT pk FROM tournaments t WHERE hosted = 1 AND" MAY_HAVE_WORK OWN_FIRST;
static const char BUSY_FOR_ORGANISER[] =
    "SELECT pk FROM (SELECT pk, organiser FROM tournaments t WHERE organiser = $1"
    " AND hosted = 1 AND" MAY_HAVE_WORK
    " UNION ALL SELECT tournament, 0 FROM co_organisers c WHERE c.player = $1"
    " AND (SELECT 1 FROM tournaments t WHERE t.pk = c.tournament"
    "  AND " UNINDEXED("hosted") " = 1 AND" MAY_HAVE_WORK ") = 1"
    ") busy" OWN_FIRST;
/* clang-format on */

Keys store_list_busy_tournaments(Store *store, const HostRecord *host, int limit) {
    return collect_keys(sql_query(store, host->owner ? BUSY_FOR_ORGANISER : BUSY_FOR_ADMIN,
                                  ARGS(INT(host->owner), TEXT(host->tournaments), INT(limit))));
}

Keys store_list_untried_programs(Store *store, int64_t tournament, int limit) {
    return collect_keys(sql_query(
        store,
        "SELECT pk FROM programs p WHERE tournament = $1 AND status <= {PROGRAM_WAITING}"
        " AND status > {PROGRAM_ARRIVING} AND " NONE_IN(
            "host_tasks WHERE kind = {TASK_TRIAL} AND subject = p.pk") " ORDER BY pk LIMIT $2",
        ARGS(INT(tournament), INT(limit))));
}

/* It goes by the round as well as by the date, which may have been put back in between. */
bool store_awaits_trial(Store *store, const TournamentRecord *tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM programs WHERE tournament = $1 AND player = $2"
                      " AND status <= {PROGRAM_WAITING} AND (created_at <= $3 OR round < $4)"
                      " LIMIT 1",
                      ARGS(INT(tournament->key), INT(player), INT(tournament->round_began_at),
                           INT(tournament->round)),
                      0);
}

/* clang-format off */
static const char UNBUILDABLE[] =
    "SELECT l.player FROM latest_programs l" THEN_JOIN "programs p"
    " WHERE l.tournament = $1 AND p.pk = l.playing"
    " AND NOT ((p.language = '' OR " IS_IN_LIST("p.language", "$3") ")"
    "  AND " NONE_IN("failed_builds WHERE host = $2 AND program = p.pk") ") ORDER BY l.player";
/* clang-format on */

People store_list_unbuildable(Store *store, int64_t tournament, const HostRecord *host) {
    People people = {0};
    for (SqlRows rows = sql_query(store, UNBUILDABLE,
                                  ARGS(INT(tournament), INT(host->key), TEXT(host->languages)));
         sql_next(&rows);) {
        PlayerRecord player;
        if (store_load_player(store, sql_integer(&rows), &player))
            *LIST_ADD(&people) = player.person;
    }
    return people;
}

/* clang-format off */
static const char *const CHECKS[] = {
    "SELECT 'match ' || id || ': it is hosted and under way, but no host has it' FROM matches m"
    " WHERE is_hosted = 1 AND status = {MATCH_ACTIVE}"
    " AND " NONE_IN("host_tasks WHERE kind = {TASK_GAME} AND subject = m.pk"),

    "SELECT 'a host has match number ' || subject || ', which is not under way' FROM host_tasks h"
    " WHERE kind = {TASK_GAME}"
    " AND " NONE_IN("matches WHERE pk = h.subject AND is_hosted = 1 AND status = {MATCH_ACTIVE}"),

    "SELECT 'host ' || id || ' has no lease' FROM hosts h"
    " WHERE " NONE_IN("work WHERE kind = {WORK_HOST_LEASE} AND subject = h.pk"),
    NULL};
/* clang-format off */
static const Share SHARED[] = {
    {"hosts", "hosts s WHERE owner = $1", BY({"s.pk"}),
     SHOWN({"id"}, {"name"}, {"jobs", AS_NUMBER}, {"languages"}, {"tournaments"})},
    {0},
};
/* clang-format on */

/* clang-format on */

const Schema HOSTS_SCHEMA = {
    .tables = TABLES(&HOSTS, &TASKS, &FAILED_BUILDS),
    .constants = CONSTANTS(CONSTANT(WORK_HOST_LEASE), CONSTANT(TASK_GAME), CONSTANT(TASK_TRIAL)),
    .checks = CHECKS,
    .shares = SHARED,
    .withheld = WITHHELD({"host_tasks failed_builds", "what a host is doing at the moment"}),
};
