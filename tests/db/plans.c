/* Each hot query is written for certain indexes. SQLite is told the order of its joins, but
 * PostgreSQL goes by statistics, and keeps a plan that it made while the tables were small. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/acts.h"
#include "db/changes.h"
#include "db/driver.h"
#include "db/gate.h"
#include "db/history.h"
#include "db/journal.h"
#include "db/likenesses.h"
#include "db/match_lists.h"
#include "db/news.h"
#include "db/refusals.h"
#include "db/restores.h"
#include "db/sql.h"
#include "db/statement.h"
#include "db/tokens.h"
#include "db/work.h"
#include "server/features/annulments/store.h"
#include "server/features/computer/store.h"
#include "server/features/erasure/store.h"
#include "server/features/follows/store.h"
#include "server/features/hosts/store.h"
#include "server/features/push/store.h"
#include "server/features/puzzles/store.h"
#include "server/features/ratings/ranks.h"
#include "server/features/ratings/store.h"
#include "server/features/reports/store.h"
#include "server/features/submissions/store.h"
#include "server/features/submissions/store/files.h"
#include "server/features/submissions/store/logs.h"
#include "server/features/tournaments/store/byes.h"
#include "server/features/tournaments/store/latest_rounds.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/nominees.h"
#include "server/features/tournaments/store/non_starters.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/qualifiers.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/webhooks/store.h"
#include "tests/db/fixture.h"

TestSuite(plans, .init = fixture_open, .fini = fixture_close);

static bool go_on(void *context, const MatchRecord *record, const MoveTiming *timings) {
    (void)timings;
    (void)context, (void)record;
    return true;
}

static void ignore_entry(void *context, int64_t number, const char *entry) {
    (void)context, (void)number, (void)entry;
}

static void add_matches(int count) {
    for (int i = 0; i < count; i++) {
        MatchRecord record = fixture_match(game_at(i % game_count()), i);
        record.tournament = i % 3;
        match_reserve(&record.match, people[i % 2].key, SIDE_X);
        match_reserve(&record.match, people[2 + i % 3].key, SIDE_O);
        record.match.seats[0].taken = record.match.seats[1].taken = true;
        record.match.status = i % 10 ? MATCH_FINISHED : MATCH_ACTIVE;
        store_add_match(store, &record);
        match_record_free(&record);
    }
    sql_write(store, "UPDATE matches SET seq = pk WHERE status = {MATCH_FINISHED}", NO_ARGS);
    sql_write(store, "INSERT INTO changes SELECT pk, seq FROM matches WHERE seq > 0", NO_ARGS);
}

static void run_queries_of_programs(void) {
    ProgramRecord program;
    LogRecord log;
    PlayerKey player = people[0].key;
    const ProgramFilter filters[] = {{1}, {1, player}, {1, .only_latest = true}};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        free(store_list_programs(store, filters[i], 10, 10).items);
    free(store_list_earlier_programs(store, 1, player).items);
    store_find_playing_program(store, 1, player, &program);
    store_find_overtaken_program(store, 1, player, 10, &program);
    store_find_waiting_program(store, 1, &program);
    store_find_program_to_erase(store, player, &program);
    store_find_spare_program(store, player, &program);
    store_load_needed_holding(store, player, "digest");
    store_file_is_used(store, 1);
    store_find_oldest_log(store, (Usage){USAGE_ORGANISER_LOGS, player}, &log);
    store_find_oldest_log(store, (Usage){USAGE_GAME_LOGS, player, 1}, &log);
    store_find_log_of_player(store, player, &log);
    store_find_largest_log_user(store);
}

static void run_queries_of_push(void) {
    Notice notice = {1, 1, NOTICE_TURN};
    store_list_subscriptions(store, people[0].key);
    store_find_subscription(store, "hash", &(Subscription){0});
    store_find_endpoint(store, "https://push.example");
    store_load_next_notice(store, 1, &notice);
    store_remove_notice(store, &notice);
    store_remove_match_notices(store, 1, 1);
}

static void run_queries_of_reports(void) {
    const ReportFilter filters[] = {{0}, {.accused = 1}, {.match = 1}, {.tournament = 1}};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        store_next_report(store, &filters[i], 0);
    store_count_reports_like(store, &(Report){0}, &(int64_t){0}, &(int64_t){0});
    store_find_repeated_report(store, &(Report){0});
    MatchList list = {0};
    store_list_games_between(store, people[0].key, people[2].key, 10, &list);
    for (PastKind kind = PAST_WITH_SUSPECT; kind <= PAST_WITH_NOTE; kind++)
        store_search_past(store, &(PastSearch){kind, 1, 2, 10, false, 10, 10}, &list);
    free(list.items);
}

static void run_hot_queries(void) {
    run_queries_of_reports();
    store_load_suspension(store, people[0].key);
    run_queries_of_push();
    run_queries_of_programs();
    MatchList list = {0};
    store_list_matches(store, &(MatchFilter){.computer = FILTER_NO, .open = FILTER_NO}, NULL, 10,
                       &list);
    MatchFilter filters[] = {{0},
                             {.player = people[0].key},
                             {.statuses = 1U << MATCH_ACTIVE, .computer = FILTER_NO},
                             {.tournament = 1},
                             {.tournament = 1, .player = people[0].key},
                             {.player = people[0].key, .invited = people[1].key}};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        filters[i].until_at = INT64_MAX;
        store_list_matches(store, &filters[i], NULL, 10, &list);
    }
    for (int by_change = 0; by_change <= 1; by_change++)
        store_walk_history(store, &filters[1],
                           store_history_block(store, (HistoryRange){by_change, 0, 10}, 5), go_on,
                           NULL);
    store_add_change(store, 1);
    store_add_later_news(store, 1);
    store_add_match_news(store, people[0].key, 1, false);
    store_list_match_news(store, people[0].key, 0, 10, &list);
    free(store_list_own_mentions(store, people[0].key, 0, 10).items);
    free(store_list_organised_mentions(store, people[0].key, 0, 10).items);
    for (NotesSource source = 0; source <= MATCHES_PLAYED; source++)
        free(store_list_notes(store, source, people[0].key, 0).items);
    free(store_list_titles(store, 0).items);
    store_load_next_message_about(store, "id", 0, &(Message){0});
    store_next_match_seq(store);
    free(list.items);
    list = (MatchList){0};
    store_list_finished(store, &filters[0], INT64_MAX, 10, &list);
    free(list.items);
    list = (MatchList){0};
    store_list_unfinished(store, people[0].key, &list);
    store_count_unfinished(store, people[0].key);
    if (store_is_shared(store))
        store_list_awaiting_presence(store, &list);
    store_list_turns(store, people[0].key, NULL, &list);
    free(list.items);
    free(store_list_match_timers(store, TIMER_BY_DATE, 10).items);
    free(store_list_round_timers(store, 10).items);
    free(store_list_work(store, 10).items);
    store_find_surplus_invitation(store, people[0].key);
    store_add_refusal(store, &(Refusal){people[0].key, people[1].key}, 0);
    store_find_neediest_pairing(store, 1, &(NeedyPairing){0});
    store_find_last_game(store, 1, 1, 0, (char[RECORD_ID_SIZE]){0});
    free(store_load_pairing_matches(store, 1, (Rounds){1, 1}).items);
    free(store_load_games(store, 1, 1, 0).items);
    free(store_load_ladder_results(store, 3, 0, 10).items);
    free(store_load_absentees(store, &(Absentee){0}, 10).items);
    store_ask_for_endings(store, 1, 0);
    store_note_qualifiers_willing(store, 1, people[0].key, people[1].key);
    free(store_load_sources(store, 1).items);
    free(store_load_named_players(store, 1).items);
    free(store_load_byes(store, 1, ALL_ROUNDS).items);
    store_next_tournament_of(store, people[0].key, 0);
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        filters[i].since_at = i ? INT64_MIN : 5;
        for (int by_change = 0; by_change <= 1; by_change++)
            free(store_pick_history(store, &filters[i], (HistoryRange){by_change, 0, 100000})
                     .numbers);
    }
    store_last_match_seq(store);
    store_find_token(store, "hash", &(TokenRecord){0});
    store_find_token_by_id(store, people[0].key, "abcdefghijkl", &(TokenRecord){0});
    store_list_tokens(store, &(TokenRecord){.player = people[0].key}, 10, &(TokenList){0});
    store_find_code(store, "hash", (char[RECORD_DIGEST_SIZE]){0});
    store_remove_token(store, people[0].key, "hash");
    store_trim_spare_tokens(store, people[0].key, 2, 16);
    TournamentRecord cup = {1, .organiser = people[0]};
    free(store_load_co_organisers(store, 1).items);
    free(store_load_roster_members(store, 1).items);
    free(store_load_nominees(store, &cup, people[1].key,
                             &(PlayerKeys){&(PlayerKey){people[2].key}, 1})
             .items);
    free(store_list_known_rosters(store, &cup, people[1].key, 0).items);
    free(store_list_colleagues(store, &cup, people[1].key).items);
    store_find_previous_roster(store, people[0].key, 10, &(RosterSize){0});
    store_find_likeness(store, "name", 0);
    store_remove_likenesses(store, people[0].key);
    store_list_leaders(store, game_at(0), 0, NULL, 1, &(Leader){0});
    store_save_rating(store, people[0].key, game_at(0), (DatedRating){RATING_NEW, 1});
    ranks_find(store, people[0].key, game_at(0));
    SeriousMatches serious = store_list_serious_matches(store, people[0].key, game_at(0), 10);
    serious_matches_free(&serious);
    PuzzleRecord puzzle = {{game_at(0), 3}};
    store_load_puzzle(store, "id", &puzzle);
    store_load_puzzle_at(store, puzzle.slot, &puzzle);
    store_last_puzzle_place(store, puzzle.slot);
    store_list_rating_past(store, people[0].key, game_at(0), &(RatingPoint){10, 5}, 1,
                           &(RatingPoint){0});
    Sweep sweep = {.player = people[0].key, .next_news = 10};
    store_find_same_sweep(store, &sweep);
    store_note_swept_opponent(store, 1, people[0].key);
    free(store_list_past_matches(store, &sweep, 10).items);
    store_load_next_sweep(store, people[0].key, &sweep);
    HostRecord host = {1, .owner = people[0].key};
    store_find_host(store, "id", &(HostRecord){0});
    free(store_load_tasks(store, 1).items);
    free(store_list_busy_tournaments(store, &host, 10).items);
    free(store_list_untried_programs(store, 1, 10).items);
    free(store_list_unbuildable(store, 1, &host).items);
    store_awaits_trial(store, &(TournamentRecord){.key = 1}, people[0].key);
    store_has_pairing_under_way(store, 1);
    free(store_load_waiting_games(store, 1, 10).items);
    store_find_first_waiting(store, 1, &(NeedyPairing){0});
    store_count_games_in_play(store, 1);
    store_find_latest_rounds(store, 1, ALL_ROUNDS, 10);
    free(store_load_non_starters(store, &(TournamentRecord){.key = 1}).items);
    if (store_is_shared(store))
        store_read_journal(store, 0, &(JournalHead){0}, ignore_entry, NULL);

    MatchRecord record = fixture_match(game_at(0), -1), loaded;
    store_find_pooled_match(store, &record, false, (char[RECORD_ID_SIZE]){0});
    store_find_block_in_match(store, 1, &(PlayerKey){0}, &(PlayerKey){0});
    store_find_absentee_in_match(store, 1);
    match_reserve(&record.match, people[1].key, SIDE_O);
    store_find_unwilling_in_match(store, &record);
    free(store_list_followed(store, people[0].key, 0).items);
    store_forget_some_follows(store, people[0].key);
    store_add_match(store, &record);
    store_save_match(store, &record, &record, NULL);
    if (store_load_match(store, record.id, &loaded) == LOAD_FOUND)
        match_record_free(&loaded);
    match_record_free(&record);
}

#define SHOWN_WITH_A_PROGRAM                                                                       \
    "players_pkey(pk", "tournaments_pkey(pk", "latest_programs_pkey(tournament"

#define WHOM_A_REPORT_CONCERNS                                                                     \
    "report_parties_by_player(player", "report_parties_pkey(report", "seats_pkey(match_pk",        \
        "co_organisers_"

enum { MOST_SCANS = 10 };

/* A piece of a query's text, and how each scan of its plan must begin: INDEX(FIRST_COLUMN. */
static const struct {
    const char *query, *scans[MOST_SCANS];
} INTENDED[] = {
    {"note <> '' AND ended_by", {"matches_by_note_author(ended_by", "matches_pkey(pk"}},
    {"match_pk FROM matches WHERE corrected_by",
     {"matches_by_corrector(corrected_by", "matches_pkey(pk"}},
    {"number AS place", {"news_pkey(player", "matches_pkey(pk"}},
    {"FROM title_authors", {"tournaments_pkey(pk", "title_authors_pkey(tournament"}},
    {"player > 0 AND action", {"acts_by_player(player"}},
    {"subject <> ''", {"messages_by_subject(subject"}},
    {"pk > $2 AND closed", {"reports_by_status(closed", WHOM_A_REPORT_CONCERNS}},
    {"is_accused = 1 AND p.player", {"reports_pkey(pk", WHOM_A_REPORT_CONCERNS}},
    {"r.match_pk > 0", {"reports_by_match(match_pk", WHOM_A_REPORT_CONCERNS}},
    {"r.tournament > 0", {"reports_by_tournament(tournament", WHOM_A_REPORT_CONCERNS}},
    {"THEN 1 END) FROM reports", {"reports_by_reporter(reporter"}},
    {"IN (words, '')", {"reports_by_reporter(reporter"}},
    {"m.pk = active.match_pk", {"seats_listed(player", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"tried.match_pk AND (SELECT", {"news_pkey(player", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"tried.match_pk AND m.rated", {"news_pkey(player", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"tried.match_pk AND m.note", {"news_pkey(player", "matches_pkey(pk"}},
    {"FROM puzzles WHERE id", {"puzzles_id_key(id"}},
    {"AND shelf = $2 AND place", {"puzzles_pkey(game"}},
    {"AND shelf = $2 ORDER BY place", {"puzzles_pkey(game"}},
    {"own.player = $8) > 0) ORDER BY", {"matches_listed(status", "seats_pkey(match_pk"}},
    {"WHERE is_live = 1", {"matches_live(game"}},
    {"s.taken = 1 AND (m.is_unlisted",
     {"seats_listed(player", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"tournament = $8 AND (m.is_unlisted",
     {"matches_by_tournament(tournament", "seats_pkey(match_pk"}},
    {"s.tournament = $9",
     {"seats_by_tournament(tournament", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"s.match_pk = (SELECT", {"seats_listed(player", "matches_pkey(pk", "seats_pkey(match_pk"}},
    {"SELECT m.seq, ",
     {"matches_by_seq(seq", "seats_pkey(match_pk", "players_pkey(pk", "tournaments_pkey(pk",
      "changes_pkey(match_pk"}},
    {"SELECT c.number, ",
     {"changes_by_number(number", "matches_pkey(pk", "seats_pkey(match_pk", "players_pkey(pk",
      "tournaments_pkey(pk"}},
    {"m.seq <= $2 ORDER BY 1 LIMIT 1", {"matches_by_seq(seq"}},
    {"c.number <= $2 ORDER BY 1 LIMIT 1", {"changes_by_number(number"}},
    {"INSERT INTO changes VALUES", {"changes_by_number("}},
    {"AS holders",
     {"seats_pkey(match_pk", "news_pkey(player", "later_news_by_number(player",
      "later_news_pkey(match_pk", "matches_pkey(pk"}},
    {"AS next_news", {"news_pkey(player", "later_news_by_number(player", "matches_pkey(pk"}},
    {"match_pk, is_result FROM", {"news_pkey(player"}},
    {"WHEN corrected_by = $1",
     {"matches_by_organiser(creator", "matches_by_corrector(corrected_by",
      "matches_by_canceller(ended_by"}},
    {"s.status <= 1 ORDER BY", {"seats_listed(player", "matches_pkey(pk"}},
    {"count(*) FROM seats s WHERE", {"seats_listed(player"}},
    {"o_showed_up = 0",
     {"matches_by_pool(", "tournaments_by_status(status", "matches_by_tournament(tournament"}},
    {"ORDER BY expires_at", {"seats_listed(player", "matches_pkey(pk"}},
    {"GROUP BY sender", {"seats_listed(player", "matches_pkey(pk"}},
    {"ORDER BY timer_due", {"matches_by_timer(timer"}},
    {"ORDER BY next_round_at", {"tournaments_by_timer("}},
    {"ORDER BY due_ms", {"work_by_time("}},
    {"INSERT INTO refusals", {"refusals_pkey(sender"}},
    {"ORDER BY need", {"pairings_in_need(tournament"}},
    {"ORDER BY board DESC", {"matches_by_board(tournament"}},
    {"ORDER BY board, pk", {"matches_by_board(tournament"}},
    {"ORDER BY tournament, seq",
     {"matches_by_tournament_seq(", "seats_pkey(match_pk", "entrants_pkey(tournament",
      "entrants_by_player("}},
    {"(tournament, player) >", {"absentees_pkey("}},
    {"round BETWEEN", {"matches_by_board(tournament"}},
    {"SET need = $2",
     {"pairings_pkey(tournament", "pairings_under_way(tournament", "tournaments_pkey(pk"}},
    {"all_kinds",
     {"tournaments_by_organiser(organiser", "entrants_by_player(player",
      "co_organisers_by_player(player"}},
    {"FROM co_organisers WHERE tournament = $1 ORDER", {"co_organisers_pkey(tournament"}},
    {"AS blocks_them",
     {"players_pkey(pk", "blocks_pkey(player", "entrants_pkey(tournament",
      "entrants_by_player(player", "withdrawals_pkey(tournament", "withdrawals_by_player(player",
      "disqualifications_by_player(player", "disqualifications_pkey(tournament"}},
    {"AS known ORDER BY",
     {"tournaments_pkey(pk", "tournaments_with_rosters(organiser", "co_organisers_by_player(player",
      "co_organisers_pkey(tournament", "blocks_pkey(player", "players_pkey(pk"}},
    {"AS own CROSS JOIN",
     {"tournaments_pkey(pk", "tournaments_with_rosters(organiser", "co_organisers_by_player(player",
      "co_organisers_pkey(tournament", "blocks_pkey(player"}},
    {"AS latest WHERE",
     {"tournaments_pkey(pk", "tournaments_with_rosters(organiser", "co_organisers_by_player(player",
      "rosters_pkey(tournament", "blocks_pkey(player"}},
    {"ORDER BY finished_at", {"matches_by_end(finished_at", "changes_pkey(match_pk"}},
    {"max(seq)", {"matches_by_seq(", "restores_pkey("}},
    {"hash > $2 AND hash <", {"tokens_pkey(hash"}},
    {"created_at DESC, hash DESC", {"tokens_by_player(player"}},
    {"last_used_at FROM tokens WHERE hash = $1", {"tokens_pkey(hash"}},
    {"WHERE code_hash = $1", {"tokens_by_code(code_hash"}},
    {"maker = $2", {"tokens_by_player(player", "tokens_pkey(hash"}},
    {"AS newest", {"tokens_by_player(player", "tokens_pkey(hash"}},
    {"rosters r CROSS JOIN", {"rosters_pkey(tournament", "players_pkey(pk"}},
    {"outline = $1", {"players_folded_name_key(folded_name", "outlines_pkey(outline"}},
    {"outlines WHERE player", {"outlines_by_player(player"}},
    {"ORDER BY rating DESC", {"ratings_ranked(game", "players_pkey(pk", "scores_pkey(player"}},
    {"sum(players) FROM rating_bands", {"rating_bands_pkey(game"}},
    {"(rating, player) > ", {"ratings_ranked(game"}},
    {"FROM rating_points r",
     {"rating_points_pkey(player", "matches_by_seq(seq", "matches_pkey(pk"}},
    {"ORDER BY s.rated", {"seats_listed(player", "matches_pkey(pk"}},
    {"UPDATE qualifiers", {"qualifiers_pkey(tournament"}},
    {"FROM sources WHERE", {"sources_pkey(tournament", "tournaments_pkey(pk"}},
    {"FROM named_players", {"named_players_pkey(tournament", "players_pkey(pk"}},
    {"FROM byes b",
     {"byes_pkey(tournament", "players_pkey(pk", "entrants_pkey(tournament",
      "entrants_by_player(player"}},
    {"ended = 0 LIMIT", {"pairings_under_way(tournament"}},
    {"games, board LIMIT $2",
     {"pairings_under_way(tournament", "entrants_by_seed(tournament", "players_pkey(pk"}},
    {"games, board LIMIT 1", {"pairings_under_way(tournament"}},
    {"ended = 0 AND need IN", {"pairings_under_way(tournament"}},
    {"id = $1 AND has_left", {"hosts_id_key(id"}},
    {"ORDER BY host, kind", {"host_tasks_by_host(host"}},
    {") busy ORDER BY",
     {"tournaments_hosted(organiser", "tournaments_pkey(pk", "co_organisers_by_player(player",
      "pairings_in_need(tournament", "programs_untried(tournament",
      "programs_untried_by_entrant(tournament"}},
    {"subject = p.pk", {"programs_untried(tournament", "host_tasks_pkey(kind"}},
    {"program = p.pk",
     {"latest_programs_pkey(tournament", "programs_pkey(pk", "failed_builds_pkey(host"}},
    {"OR round < $4", {"programs_untried_by_entrant(tournament"}},
    {"JOIN journal", {"journal_pkey(number", "site_pkey(pk"}},
    {"subscriptions WHERE player", {"subscriptions_by_player(player"}},
    {"subscriptions WHERE token", {"subscriptions_token_key(token"}},
    {"subscriptions WHERE endpoint", {"subscriptions_endpoint_key(endpoint"}},
    {"subscription, due_ms, kind LIMIT", {"notices_by_time(subscription"}},
    {"due_ms + 0 = $1", {"notices_pkey(subscription"}},
    {"subject = $2 AND kind >=", {"notices_pkey(subscription"}},
    {"FROM vocabulary", {"vocabulary_pkey(term", "morpion_format_pkey("}},
    {"refuses_bots = 0",
     {"matches_by_pool(pool", "blocks_pkey(player", "players_pkey(pk", "tokens_by_player(player",
      "recovery_codes_pkey(player"}},
    {"AS holding",
     {"players_pkey(pk", "follows_pkey(player", "follows_by_followed(followed",
      "rosters_by_pupil(player", "rosters_pkey(tournament", "tournaments_pkey(pk",
      "co_organisers_pkey(tournament", "co_organisers_by_player(player",
      "co_organisers_by_pair(named_by", "blocks_pkey(player"}},
    {"AND followed > $2", {"follows_pkey(player"}},
    {"AND followed <= $2", {"follows_pkey(player"}},
    {"AS first_followed", {"follows_pkey(player"}},
    {"AS first_followers", {"follows_by_followed(followed"}},
    {"followed = $1 AND player <=", {"follows_by_followed(followed"}},
    {"seats one", {"seats_pkey(match_pk", "blocks_pkey(player"}},
    {"SELECT seat.player",
     {"seats_pkey(match_pk", "players_pkey(pk", "tokens_by_player(player",
      "recovery_codes_pkey(player"}},
    {"> 0 THEN 1 ELSE 0 END FROM matches m WHERE status",
     {"matches_listed(status", "seats_pkey(match_pk", "players_pkey(pk"}},
    {"ORDER BY round DESC LIMIT 1 OFFSET", {"pairings_pkey(tournament"}},
    {"FROM withdrawals x",
     {"rosters_pkey(tournament", "players_pkey(pk", "entrants_pkey(tournament",
      "entrants_by_player(player", "withdrawals_pkey(tournament", "withdrawals_by_player(player",
      "disqualifications_by_player(player", "disqualifications_pkey(tournament"}},
    {"tournament = $1 AND pk < $2",
     {"programs_pkey(pk", "programs_by_tournament(tournament", SHOWN_WITH_A_PROGRAM}},
    {"player = $4 AND pk < $2",
     {"programs_pkey(pk", "programs_by_entrant(tournament", SHOWN_WITH_A_PROGRAM}},
    {"newest AS pk", {"programs_pkey(pk", SHOWN_WITH_A_PROGRAM}},
    {"s.source AND player", {"programs_pkey(pk", "sources_pkey(tournament", SHOWN_WITH_A_PROGRAM}},
    {"playing FROM latest_programs WHERE tournament = $1",
     {"programs_pkey(pk", SHOWN_WITH_A_PROGRAM}},
    {"pk DESC LIMIT 1 OFFSET $3",
     {"programs_pkey(pk", "programs_untried_by_entrant(tournament", SHOWN_WITH_A_PROGRAM}},
    {"ORDER BY player, pk LIMIT 1)",
     {"programs_pkey(pk", "programs_untried_by_entrant(tournament", SHOWN_WITH_A_PROGRAM}},
    {"filename <> ''", {"programs_pkey(pk", "programs_to_erase(player", SHOWN_WITH_A_PROGRAM}},
    {"file > 0 AND (is_kept",
     {"programs_pkey(pk", "programs_by_payer(payer", SHOWN_WITH_A_PROGRAM}},
    {"sum(versions)", {"programs_by_payer(payer", "latest_programs_pkey(tournament"}},
    {"ORDER BY file", {"programs_by_file(file"}},
    {"cost > 0 AND organiser", {"program_logs_by_organiser(organiser"}},
    {"is_of_trial = $3", {"program_logs_by_entrant(player"}},
    {"ORDER BY tournament, is_of_trial", {"program_logs_by_entrant(player"}},
    {"ORDER BY bytes", {"program_usage_by_bytes("}},
    {"SET version = $3", {"matches_pkey(pk"}},
    {"m.id = $1", {"matches_id_key(id", "players_pkey(pk", "tournaments_pkey(pk"}},
    {"s.match_pk = $1", {"seats_pkey(match_pk", "players_pkey(pk"}},
};

/* The plan that the store's own connection keeps for the query. The caller frees it. */
static char *explain(const char *query) {
    char sql[256] = "", *plan = NULL;
    SqlRows rows =
        sql_query(store,
                  "SELECT 'EXPLAIN (COSTS OFF) EXECUTE ' || name || coalesce('(' ||"
                  " (SELECT string_agg('NULL', ',') FROM unnest(parameter_types))"
                  " || ')', '') FROM pg_prepared_statements WHERE strpos(statement, $1) > 0",
                  ARGS(TEXT(query)));
    while (sql_next(&rows))
        sql_copy_text(&rows, sql, sizeof sql);
    cr_assert(*sql, "no query has \"%s\" in it: %s", query, store_error(store));
    size_t size;
    FILE *out = open_memstream(&plan, &size);
    for (rows = sql_query(store, sql, NO_ARGS); sql_next(&rows);)
        fprintf(out, "%s\n", sql_text(&rows));
    fclose(out);
    return plan;
}

static bool scans_only(const char *plan, const char *const scans[MOST_SCANS]) {
    for (const char *at = plan; (at = strstr(at, " using ")); at++) {
        char index[64] = "", column[64] = "", scan[130];
        sscanf(at, " using %63s%*[^\n] Index Cond: %*[(]%63[a-z_]", index, column);
        snprintf(scan, sizeof scan, "%s(%s", index, column);
        bool intended = false;
        for (int i = 0; i < MOST_SCANS && scans[i]; i++)
            intended |= strncmp(scan, scans[i], strlen(scans[i])) == 0;
        if (!intended)
            return false;
    }
    return strstr(plan, " using ") && !strstr(plan, "Seq Scan");
}

/* SQLite has no name for a primary key's index, and calls a unique column's an autoindex. */
static bool is_intended_by_sqlite(const char *step, const char *const scans[MOST_SCANS]) {
    const char *named = strstr(step, " INDEX ");
    if (strstr(step, "json_each")) /* the list that the query was given */
        return true;
    if (!named)
        return strncmp(step, "SCAN ", 5) != 0 || strstr(step, "subquery") ||
               strstr(" CONSTANT ROW invitations both_kinds all_kinds newest picked next_news "
                      "next_by_creator next_by_corrected_by next_by_ended_by organised made named "
                      "found known latest own busy active tried found "
                      "holding first_followed first_followers "
                      "next_later_news all_news holders",
                      step + 4);
    char index[64] = "";
    sscanf(named, " INDEX %63s", index);
    bool intended = strstr(step, "SEARCH") && strstr(index, "sqlite_autoindex");
    for (int i = 0; i < MOST_SCANS && scans[i]; i++)
        intended |= strncmp(scans[i], index, strlen(index)) == 0;
    return intended;
}

static void expect_sqlite_plan(const char *query, const char *const scans[MOST_SCANS]) {
    const char *const ONLY_SHARED[] = {"o_showed_up = 0", "JOIN journal", "FROM vocabulary"};
    for (size_t i = 0; i < sizeof ONLY_SHARED / sizeof *ONLY_SHARED; i++)
        if (strcmp(query, ONLY_SHARED[i]) == 0)
            return;
    Buffer sql = {0};
    for (Statement *used = store->statements; used; used = used->hh.next) {
        for (char *at = used->text.data; *at; at++)
            if (*at == '?' && at[1] != '\'')
                *at = '$'; /* as it was before the driver prepared it */
        if (strstr(used->text.data, query) && !strstr(used->source, "EXPLAIN")) {
            buffer_free(&sql);
            buffer_format(&sql, "EXPLAIN QUERY PLAN %s", used->text.data);
        }
    }
    cr_assert(sql.data, "no query has \"%s\" in it: %s", query, store_error(store));
    for (SqlRows rows = sql_query(store, sql.data, NO_ARGS); sql_next(&rows);) {
        rows.column = 3;
        const char *step = sql_text(&rows);
        cr_expect(is_intended_by_sqlite(step, scans), "\"%s\": %s", query, step);
    }
    buffer_free(&sql);
}

static void expect_postgresql_plan(const char *query, const char *const scans[MOST_SCANS]) {
    char *plan = explain(query);
    cr_expect(scans_only(plan, scans), "\"%s\":\n%s", query, plan);
    free(plan);
}

static void expect_intended_plans(int matches) {
    store_begin(store);
    add_matches(matches);
    if (matches && store_is_shared(store)) /* nothing gathers statistics for SQLite */
        sql_write(store, "ANALYZE matches, seats, players", NO_ARGS);
    run_hot_queries();
    for (size_t i = 0; i < sizeof INTENDED / sizeof *INTENDED; i++)
        (store_is_shared(store) ? expect_postgresql_plan : expect_sqlite_plan)(INTENDED[i].query,
                                                                               INTENDED[i].scans);
    cr_expect(store_end(store), "%s", store_error(store));
}

Test(plans, on_a_new_site) {
    expect_intended_plans(0);
}

/* Autovacuum first gathers statistics after 50 rows. */
Test(plans, with_the_first_statistics) {
    expect_intended_plans(60);
}

Test(plans, with_those_of_a_larger_site) {
    expect_intended_plans(2000);
}
