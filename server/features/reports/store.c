#include "server/features/reports/store.h"

#include "db/query.h"
#include "db/rows.h"

static const Column REPORT_COLUMNS[] = {
    {"pk", MEMBER(Report, key), KEY},
    {"id", MEMBER(Report, id), FIXED},
    {"reporter", MEMBER(Report, reporter), FIXED},
    {"player", MEMBER(Report, player), FIXED},
    {"match_pk", MEMBER(Report, match), FIXED},
    {"(SELECT m.id FROM matches m WHERE m.pk = match_pk)", MEMBER(Report, match_id), COMPUTED},
    {"tournament", MEMBER(Report, tournament), FIXED},
    {"reported_name", MEMBER(Report, reported_name)},
    {"title_author", MEMBER(Report, title_author), FIXED},
    {"title_written_at", MEMBER(Report, title_written_at), FIXED},
    {"reason", MEMBER(Report, reason), FIXED, TERM("reasons to report", 0, REPORT_OTHER)},
    {"words", MEMBER(Report, text)},
    {"created_at", MEMBER(Report, created_at), FIXED},
    {"reporter_news", MEMBER(Report, reporter_news), FIXED},
    {"player_news", MEMBER(Report, player_news), FIXED},
    {"closed", MEMBER(Report, closed)},
    {"closed_at", MEMBER(Report, closed_at)},
    {"closed_by", MEMBER(Report, closed_by)},
    {"closing_reason", MEMBER(Report, closing_reason)},
    {0},
};
static const Table REPORTS = {"reports", REPORT_COLUMNS, .damage = "a report is damaged"};
static const Table PARTIES = {"report_parties", COLUMNS({"report"}, {"player"}, {"is_accused"})};

static const char *const CHECKS[] = {
    "SELECT 'report ' || id || ': it is not about exactly one thing that exists' FROM reports r"
    " WHERE (SELECT count(*) FROM players WHERE pk = r.player)"
    " + (SELECT count(*) FROM matches WHERE pk = r.match_pk)"
    " + (SELECT count(*) FROM tournaments WHERE pk = r.tournament) <> 1",
    "SELECT 'report ' || id || ': it is not known whom it concerns' FROM reports r"
    " WHERE NOT EXISTS (SELECT 1 FROM report_parties WHERE report = r.pk)",
    GAP_QUERY("reports", "pk", "reports"), NULL};

/* clang-format off */
static const Share SHARED[] = {
    /* Only those that they sent, and without what the moderators made of them. */
    {"reports", "reports s WHERE reporter = $1", BY({"closed"}, {"s.pk"}),
     SHOWN({"id"}, {"created_at", AS_TIME},
           {"status", AS_WORD, "closed", WORD_LIST("open", "closed")},
           {"reason", AS_WORD, .words = WORD_LIST("name", "abuse", "cheating", "other")},
           {"text", AS_TEXT, "words"}, PERSON_SHOWN("player", "s.player"),
           MATCH_SHOWN("s.match_pk"), TOURNAMENT_SHOWN)},
    {0},
};
/* clang-format on */

const Schema REPORTS_SCHEMA = {
    .tables = TABLES(&REPORTS, &PARTIES),
    .checks = CHECKS,
    .shares = SHARED,
    .withheld = WITHHELD({"report_parties", "that somebody was reported is the reporter's secret"}),
};

bool store_load_report(Store *store, int64_t key, Report *report) {
    return rows_first(
        rows_query(store, &REPORTS, "SELECT {columns} FROM reports WHERE pk = $1", ARGS(INT(key))),
        report);
}

bool store_find_report(Store *store, const char *id, Report *report) {
    return rows_first(
        rows_query(store, &REPORTS, "SELECT {columns} FROM reports WHERE id = $1", ARGS(TEXT(id))),
        report);
}

Reports store_list_reports(Store *store, int64_t after_key, int limit) {
    Reports reports = {0};
    ROWS_COLLECT(rows_query(store, &REPORTS,
                            "SELECT {columns} FROM reports WHERE pk > $1 ORDER BY pk LIMIT $2",
                            ARGS(INT(after_key), INT(limit))),
                 &reports);
    return reports;
}

void store_add_report(Store *store, Report *report) {
    report->key = sql_scalar(store, "SELECT max(pk) FROM reports", NO_ARGS, 0) + 1;
    rows_write(store, &REPORTS, "{insert}", report, NO_ARGS);
}

void store_save_report(Store *store, const Report *report) {
    rows_write(store, &REPORTS, "UPDATE reports SET {changes} WHERE {key}", report, NO_ARGS);
}

void store_add_report_party(Store *store, int64_t report, PlayerKey player, bool is_accused) {
    sql_write(store, "INSERT INTO report_parties VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
              ARGS(INT(report), INT(player), INT(is_accused)));
}

/* Whether the report `r` has nothing to do with player $1. */
/* clang-format off */
#define IS_NOT_THEIRS \
    NONE_IN("report_parties own WHERE own.report = r.pk AND own.player = $1") \
    " AND " NONE_IN("seats seat WHERE seat.match_pk = r.match_pk AND seat.player = $1") \
    " AND " NONE_IN("co_organisers c WHERE c.tournament = r.tournament AND c.player = $1")
/* clang-format on */

bool store_report_concerns(Store *store, int64_t report, PlayerKey player) {
    return !sql_scalar(store, "SELECT 1 FROM reports r WHERE pk = $2 AND " IS_NOT_THEIRS,
                       ARGS(INT(player), INT(report)), 0);
}

bool store_report_accuses_moderator(Store *store, int64_t report) {
    return sql_scalar(store,
                      "SELECT max((SELECT moderator FROM players WHERE pk = player))"
                      " FROM report_parties WHERE report = $1 AND is_accused = 1",
                      ARGS(INT(report)), 0);
}

int64_t store_next_report(Store *store, const ReportFilter *filter, int64_t after_key) {
    Query query = {.values = {INT(filter->reader), INT(after_key)}, .count = 2};
    if (filter->accused)
        query_add_value(&query,
                        "SELECT report FROM report_parties p" THEN_JOIN "reports r"
                        " WHERE r.pk = report AND report > $2 AND is_accused = 1 AND p.player = ",
                        INT(filter->accused));
    else
        query_add(&query, "SELECT pk FROM reports r WHERE pk > $2");
    if (filter->match)
        query_add_value(&query, " AND " SET_AND_IS("r.match_pk"), INT(filter->match));
    if (filter->tournament)
        query_add_value(&query, " AND " SET_AND_IS("r.tournament"), INT(filter->tournament));
    bool has_subject = filter->accused || filter->match || filter->tournament;
    if (filter->closed >= 0)
        query_add_value(&query, has_subject ? " AND " UNINDEXED("closed") " = " : " AND closed = ",
                        INT(filter->closed));
    query_add(&query, " AND " IS_NOT_THEIRS " ORDER BY 1 LIMIT 1");
    return sql_scalar(store, query.sql, query_arguments(&query), 0);
}

int64_t store_find_match_key(Store *store, const char *id) {
    return sql_scalar(store, "SELECT pk FROM matches WHERE id = $1", ARGS(TEXT(id)), 0);
}

int64_t store_count_open_reports(Store *store) {
    return sql_scalar(store,
                      "SELECT count(*) FROM (SELECT 1 FROM reports WHERE closed = 0 ORDER BY "
                      "closed, pk LIMIT 10000) AS waiting",
                      NO_ARGS, 0);
}

#define OPEN_BY_SENDER " FROM reports WHERE reporter = $1 AND closed = 0"
#define SAME_SUBJECT "player = $2 AND match_pk = $3 AND tournament = $4"

void store_count_reports_like(Store *store, const Report *report, int64_t *all, int64_t *alike) {
    *all = *alike = 0;
    sql_integers(store,
                 "SELECT count(*), count(CASE WHEN " SAME_SUBJECT " THEN 1 END)" OPEN_BY_SENDER,
                 ARGS(INT(report->reporter), INT(report->player), INT(report->match),
                      INT(report->tournament)),
                 INTO(all, alike));
}

int64_t store_find_repeated_report(Store *store, const Report *report) {
    return sql_scalar(store,
                      "SELECT min(" UNINDEXED(
                          "pk") ")" OPEN_BY_SENDER " AND " SAME_SUBJECT
                                " AND reason = $5 AND reported_name = $6 AND $7 IN (words, '')",
                      ARGS(INT(report->reporter), INT(report->player), INT(report->match),
                           INT(report->tournament), INT(report->reason),
                           TEXT(report->reported_name), TEXT(report->text)),
                      0);
}

static const Table MATCH_IDS = {.columns = COLUMNS({"id", MEMBER(MatchPlace, id)})};

/* What player $2 has to do with the match `m`. */
#define SUSPECTS_SEAT " FROM seats WHERE match_pk = m.pk AND player = $2"
#define HAS_SUSPECT "(SELECT count(*)" SUSPECTS_SEAT ") > 0"

void store_list_games_between(Store *store, PlayerKey one, PlayerKey other, int limit,
                              MatchList *list) {
    ROWS_COLLECT(rows_query(store, &MATCH_IDS,
                            "SELECT {columns} FROM (SELECT match_pk FROM seats WHERE player = $1"
                            " AND taken = 1 AND status = {MATCH_ACTIVE} LIMIT 1000" FENCE
                            ") AS active" THEN_JOIN "matches m WHERE m.pk = active.match_pk"
                            " AND " HAS_SUSPECT " ORDER BY " UNINDEXED("m.pk") " DESC LIMIT $3",
                            ARGS(INT(one), INT(other), INT(limit))),
                 list);
}

void store_search_past(Store *store, const PastSearch *search, MatchList *list) {
    /* The match's own winner, since that is who gained rating by it. */
    static const char *const CONDITIONS[] = {
        [PAST_WITH_SUSPECT] = HAS_SUSPECT,
        [PAST_WON_RATED] = UNINDEXED("m.rated") " = 1 AND " UNINDEXED(
            "m.status") " = {MATCH_FINISHED}"
                        " AND m.winner = (SELECT side" SUSPECTS_SEAT ")",
        [PAST_WITH_NOTE] = "m.note <> '' AND " UNINDEXED("m.ended_by") " = $2"};
    const char *nearest_first = search->is_forwards ? " ORDER BY number" : " ORDER BY number DESC";
    Query query = {.values = {INT(search->owner), INT(search->suspect), INT(search->news),
                              INT(search->most_tried), INT(search->most_found)},
                   .count = 5};
    query_add(&query, "SELECT id FROM (SELECT number, m.id FROM (SELECT number, match_pk FROM news"
                      " WHERE player = $1 AND number");
    query_add(&query, search->is_forwards ? " > $3" : " <= $3");
    query_add(&query, nearest_first);
    query_add(&query, " LIMIT $4" FENCE ") AS tried" THEN_JOIN "matches m"
                      " WHERE m.pk = tried.match_pk AND ");
    query_add(&query, CONDITIONS[search->kind]);
    query_add(&query, nearest_first);
    query_add(&query, " LIMIT $5) AS found ORDER BY number DESC");
    for (SqlRows rows = query_run(store, &query); sql_next(&rows);)
        sql_copy_text(&rows, LIST_ADD(list)->id, RECORD_ID_SIZE);
}
