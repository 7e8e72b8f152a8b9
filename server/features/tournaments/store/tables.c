/* Every column that the feature stores, beside the member that holds it: see db/table.h. */
#include "server/features/tournaments/store/tables.h"

#include "server/features/tournaments/store/byes.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/qualifiers.h"

const Column TOURNAMENT_SETTINGS[] = {
    {"games_per_pairing", MEMBER(TournamentRecord, games_per_pairing), WITHIN(1, INT16_MAX)},
    {"first_move_ms", MEMBER(TournamentRecord, first_move_ms)},
    {"round_delay_ms", MEMBER(TournamentRecord, round_delay_ms)},
    {"opening_plies", MEMBER(TournamentRecord, opening_plies), WITHIN(0, OPENING_MAX_DRAWN_PLIES)},
    {"starts_at", MEMBER(TournamentRecord, starts_at)},
    {"ends_at", MEMBER(TournamentRecord, ends_at)},
    {"games_at_once", MEMBER(TournamentRecord, games_at_once), WITHIN(0, INT16_MAX)},
    {"submissions_close_at", MEMBER(TournamentRecord, submissions_close_at)},
    {0},
};

static const Column TOURNAMENT_COLUMNS[] = {
    {"pk", MEMBER(TournamentRecord, key), KEY},
    {"id", MEMBER(TournamentRecord, id), FIXED},
    {"name", MEMBER(TournamentRecord, name)},
    {"name_locked", MEMBER(TournamentRecord, name_locked)},
    {"hidden", MEMBER(TournamentRecord, hidden)},
    {"organiser", MEMBER(TournamentRecord, organiser.key), FIXED | WRITE_ONLY},
    JOINED("p", TournamentRecord, organiser, PERSON_GROUP),
    {"(SELECT count(*) FROM co_organisers WHERE tournament = t.pk)",
     MEMBER(TournamentRecord, co_organiser_count), COMPUTED, WITHIN(0, MAX_CO_ORGANISERS)},
    {"game", MEMBER(TournamentRecord, settings.game), FIXED},
    {"options", MEMBER(TournamentRecord, settings.options)},
    GROUP(TournamentRecord, settings.clock, CLOCK_GROUP),
    {"rated", MEMBER(TournamentRecord, settings.rated)},
    {"format", MEMBER(TournamentRecord, format),
     TERM("tournament formats", 0, TOURNAMENT_FORMAT_COUNT - 1)},
    PART(TOURNAMENT_SETTINGS, 0),
    {"hosted", MEMBER(TournamentRecord, hosted)},
    {"first_move_is_given", MEMBER(TournamentRecord, first_move_is_given)},
    {"round_delay_is_given", MEMBER(TournamentRecord, round_delay_is_given)},
    {"date_due", MEMBER(TournamentRecord, date_due)},
    {"edition", MEMBER(TournamentRecord, edition),
     TERM("editions of the tournament rules", 0, TOURNAMENT_EDITION_COUNT - 1)},
    {"paused", MEMBER(TournamentRecord, paused)},
    {"overdue", MEMBER(TournamentRecord, overdue)},
    {"games_wait", MEMBER(TournamentRecord, games_wait), READ_ONLY,
     TERM("reasons for games to wait", 0, GAMES_WAIT_COUNT - 1)},
    {"status", MEMBER(TournamentRecord, status),
     TERM("tournament statuses", 0, TOURNAMENT_STATUS_COUNT - 1)},
    {"cancel_reason", MEMBER(TournamentRecord, cancel_reason),
     TERM("reasons to cancel a tournament", 0, CANCEL_REASON_COUNT - 1)},
    {"rounds", MEMBER(TournamentRecord, rounds), WITHIN(0, INT16_MAX)},
    {"round", MEMBER(TournamentRecord, round), WITHIN(0, INT32_MAX)},
    {"next_round_at", MEMBER(TournamentRecord, next_round_at)},
    {"round_began_at", MEMBER(TournamentRecord, round_began_at)},
    {"held_round_at", MEMBER(TournamentRecord, held_round_at)},
    {"created_at", MEMBER(TournamentRecord, created_at), FIXED},
    {"started_at", MEMBER(TournamentRecord, started_at)},
    {"finished_at", MEMBER(TournamentRecord, finished_at)},
    {"last_unbounded_seq", MEMBER(TournamentRecord, last_unbounded_seq), READ_ONLY},
    {"version", MEMBER(TournamentRecord, version), READ_ONLY},
    {"new_guests", COLUMN_TEXT}, /* see guests.c */
    {"unplayed_lead"},           /* see Unplayed */
    {"roster_version"},          /* see rosters.h */
    {"news_number"},             /* the sync feature's */
    {0},
};
const Table TOURNAMENTS = {"tournaments", TOURNAMENT_COLUMNS, .alias = "t",
                           .damage = "a tournament's settings are damaged"};

/* In the tables below, the first argument of a write is the tournament's key. */
/* clang-format off */
#define OF_TOURNAMENT {"tournament", .use = KEY, .value = "$1"}
/* clang-format on */

static const Column ENTRANT_COLUMNS[] = {
    OF_TOURNAMENT,
    {"player", MEMBER(Entrant, person.key), KEY | WRITE_ONLY},
    JOINED("p", Entrant, person, PERSON_GROUP),
    {"seed", MEMBER(Entrant, seed)},
    {"withdrawn", MEMBER(Entrant, withdrawn)},
    {"forfeited_round", MEMBER(Entrant, forfeited_round)},
    {"(SELECT count(*) FROM disqualifications d"
     " WHERE d.tournament = e.tournament AND d.player = e.player)",
     MEMBER(Entrant, disqualified), COMPUTED},
    {"suspended", MEMBER(Entrant, suspended), COMPUTED},
    {0},
};
const Table ENTRANTS = {"entrants", ENTRANT_COLUMNS, .alias = "e"};

static const Column PAIRING_COLUMNS[] = {
    OF_TOURNAMENT,
    {"round", MEMBER(Pairing, round), KEY},
    {"board", .use = KEY, .value = "$2"},
    {"x", MEMBER(Pairing, entrants[0]), FIXED},
    {"o", MEMBER(Pairing, entrants[1]), FIXED},
    {"games", MEMBER(Pairing, games)},
    {"x_won", MEMBER(Pairing, won[0])},
    {"o_won", MEMBER(Pairing, won[1])},
    {"drawn", MEMBER(Pairing, drawn)},
    {"x_forfeited", MEMBER(Pairing, forfeited[0])},
    {"o_forfeited", MEMBER(Pairing, forfeited[1])},
    {"x_failed", MEMBER(Pairing, failed[0])},
    {"o_failed", MEMBER(Pairing, failed[1])},
    {"x_withdrawn", MEMBER(Pairing, withdrawn[0])},
    {"o_withdrawn", MEMBER(Pairing, withdrawn[1])},
    {"is_half_bye", MEMBER(Pairing, is_half_bye), FIXED},
    {"ended", .value = "$3"},
    {"need", .use = FIXED, .value = "$4"},
    {"CASE ended WHEN 0 THEN 1 ELSE 2 END", MEMBER(Pairing, state), COMPUTED},
    {0},
};
_Static_assert(PAIRING_OPEN == 1 && PAIRING_CLOSED == 2, "the SQL for `state` has these numbers");
const Table PAIRINGS = {"pairings", PAIRING_COLUMNS};
const Table NEEDY_PAIRINGS = {.columns = COLUMNS(GROUP(NeedyPairing, pairing, PAIRING_COLUMNS),
                                                 {"board", MEMBER(NeedyPairing, board)},
                                                 {"need", MEMBER(NeedyPairing, need)})};

/* A row is read joined to its entrant, `e`. */
static const Column LADDER_ENTRANT_COLUMNS[] = {
    OF_TOURNAMENT,
    {"seed", MEMBER(LadderEntrant, seed), KEY, .alias = "e"},
    {"player", MEMBER(LadderEntrant, player), COMPUTED},
    {"withdrawn", MEMBER(LadderEntrant, withdrawn), COMPUTED},
    {"(SELECT computer_level FROM players WHERE pk = player)",
     MEMBER(LadderEntrant, computer_level), COMPUTED, WITHIN(0, ENGINE_LEVELS)},
    GROUP(LadderEntrant, record.rating, RATING_GROUP),
    {"won", MEMBER(LadderEntrant, record.won)},
    {"drawn", MEMBER(LadderEntrant, record.drawn)},
    {"lost", MEMBER(LadderEntrant, record.lost)},
    {"failures", MEMBER(LadderEntrant, record.failures)},
    {"lean", MEMBER(LadderEntrant, record.lean)},
    {"ready_ms", MEMBER(LadderEntrant, ready_ms)},
    {"is_left_out", MEMBER(LadderEntrant, is_left_out)},
    {"no_shows", MEMBER(LadderEntrant, no_shows)},
    {"(SELECT suspended FROM players WHERE pk = player)", MEMBER(LadderEntrant, suspended),
     COMPUTED},
    {"(SELECT since_ms FROM absentees a WHERE a.tournament = e.tournament AND a.player = e.player)",
     MEMBER(LadderEntrant, absent_since_ms), COMPUTED},
    {"(SELECT count(*) FROM ready_entrants r"
     " WHERE r.tournament = e.tournament AND r.player = e.player)",
     MEMBER(LadderEntrant, has_program), COMPUTED},
    {"recent", .value = "$2"},
    {0},
};
const Table LADDER_ENTRANTS = {"climbers", LADDER_ENTRANT_COLUMNS};

static const Column MEETING_COLUMNS[] = {
    OF_TOURNAMENT,
    {"lower_level", MEMBER(Meeting, lower_level), KEY, WITHIN(1, ENGINE_LEVELS)},
    {"higher_level", MEMBER(Meeting, higher_level), KEY, WITHIN(1, ENGINE_LEVELS)},
    {"games", MEMBER(Meeting, games)},
    {0},
};
const Table MEETINGS = {"computer_meetings", MEETING_COLUMNS};

static const Column ROSTER_COLUMNS[] = {
    OF_TOURNAMENT,
    {"player", MEMBER(RosterEntry, player), KEY},
    {"label", MEMBER(RosterEntry, label)},
    {"external_id", MEMBER(RosterEntry, external_id)},
    {"made", MEMBER(RosterEntry, made), FIXED},
    {"is_held", MEMBER(RosterEntry, is_held)},
    {0},
};
const Table ROSTERS = {"rosters", ROSTER_COLUMNS};
const Table ROSTER_MEMBERS = {.columns = COLUMNS(GROUP(RosterMember, entry, ROSTER_COLUMNS),
                                                 JOINED("p", RosterMember, person, PERSON_GROUP),
                                                 {"deleted", MEMBER(RosterMember, is_removed)})};

const Table GUESTS = {"guests", COLUMNS(OF_TOURNAMENT, {"player", .use = KEY}, {"place"},
                                        JOINED("p", Entrant, person, PERSON_GROUP))};
static const Table CO_ORGANISERS = {
    "co_organisers",
    COLUMNS(OF_TOURNAMENT, {"player", .use = KEY}, {"place"}, {"has_sent_list"}, {"named_by"})};
static const Table OPENINGS = {
    "openings", COLUMNS(OF_TOURNAMENT, {"place", .use = KEY}, {"moves", COLUMN_TEXT})};
static const Table DISQUALIFICATIONS = {"disqualifications",
                                        COLUMNS(OF_TOURNAMENT, {"player", .use = KEY})};
static const Table WITHDRAWALS = {"withdrawals",
                                  COLUMNS(OF_TOURNAMENT, {"player", .use = KEY}, {"by_own_will"})};
static const Table TOLD_GUESTS = {"told_guests", COLUMNS(OF_TOURNAMENT, {"player", .use = KEY})};
static const Table READY_ENTRANTS = {"ready_entrants",
                                     COLUMNS(OF_TOURNAMENT, {"player", .use = KEY})};
const Table ABSENTEES = {"absentees", COLUMNS({"tournament", MEMBER(Absentee, tournament), KEY},
                                              {"player", MEMBER(Absentee, player), KEY},
                                              {"since_ms", MEMBER(Absentee, since_ms)})};
static const Table LAST_SIDES = {"last_sides", COLUMNS(OF_TOURNAMENT, {"lower_seed", .use = KEY},
                                                       {"higher_seed", .use = KEY}, {"x"})};

static const char *const CHECKS[] = {
    "SELECT DISTINCT 'tournament ' || t.id || ': its games are due, and nothing will make them'"
    " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.need > {NEED_NOTHING}"
    " AND p.need < {NEED_PLACE}"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = {WORK_GAMES} AND subject = t.pk)",
    "SELECT DISTINCT 'tournament ' || t.id || ': a game has a place, and nothing will begin it'"
    " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.need = {NEED_PLACE}"
    " AND t.hosted = 0 AND t.paused = 0 AND t.overdue = 0 AND (t.games_at_once = 0 OR"
    " t.games_at_once > (SELECT count(*) FROM pairings WHERE tournament = t.pk AND ended = 0"
    " AND need = {NEED_NOTHING}))"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = {WORK_GAMES} AND subject = t.pk)",
    "SELECT DISTINCT 'tournament ' || t.id || ': a game waits that can never begin'"
    " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.need = {NEED_PLACE}"
    " AND (p.ended = 1 OR t.status <> {TOURNAMENT_RUNNING})",
    "SELECT DISTINCT 'tournament ' || t.id || ': a pairing is wrong about whether it is playing'"
    " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.ended = 0"
    " AND t.status = {TOURNAMENT_RUNNING} AND p.need IN ({NEED_NOTHING}, {NEED_PLACE})"
    " AND CASE p.need WHEN {NEED_PLACE} THEN 0 ELSE 1 END <> (SELECT count(*) FROM matches m"
    " WHERE m.tournament > 0 AND m.tournament = t.pk AND m.round = p.round AND m.board = p.board"
    " AND m.status = {MATCH_ACTIVE})",
    "SELECT 'match ' || m.id || ': it and its tournament differ on whether a host plays it'"
    " FROM matches m JOIN tournaments t ON t.pk = m.tournament WHERE m.is_hosted <> t.hosted"
    " OR (m.abort_reason = {ABORT_HOST_LOST} AND t.hosted = 0)",
    "SELECT 'tournament ' || id || ': its settings do not go with whether it is hosted'"
    " FROM tournaments WHERE (hosted = 1 AND rated = 1) OR (hosted = 0 AND submissions_close_at > "
    "0)",
    "SELECT 'tournament ' || id || ': it waits for its entrants, and nothing looks for them'"
    " FROM tournaments t WHERE overdue = 1"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = {WORK_OVERDUE} AND subject = t.pk)",
    "SELECT DISTINCT 'tournament ' || t.id || ': it awaits entrants, and nothing will enter them'"
    " FROM named_players n JOIN tournaments t ON t.pk = n.tournament WHERE list = {NAMES_AWAITED}"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = {WORK_QUALIFIERS} AND subject = t.pk)",
    /* These two tables have no references for the database to check. */
    "SELECT DISTINCT 'tournament number ' || tournament || ': it is missing, or names a player"
    " who is' FROM (SELECT tournament, player FROM qualifiers"
    " UNION ALL SELECT tournament, player FROM named_players) AS named"
    " WHERE NOT EXISTS (SELECT 1 FROM tournaments WHERE pk = named.tournament)"
    " OR NOT EXISTS (SELECT 1 FROM players WHERE pk = named.player)",
    GAP_QUERY("tournaments", "pk", "tournaments"), NULL};

const Schema TOURNAMENTS_SCHEMA = {
    .tables = TABLES(&TOURNAMENTS, &CO_ORGANISERS, &GUESTS, &OPENINGS, &ROSTERS, &DISQUALIFICATIONS,
                     &LADDER_ENTRANTS, &MEETINGS, &ENTRANTS, &PAIRINGS, &WITHDRAWALS, &TOLD_GUESTS,
                     &ABSENTEES, &LAST_SIDES, &SOURCES, &QUALIFIERS, &NAMED_PLAYERS, &BYES,
                     &READY_ENTRANTS),
    /* Migrations name the first five. */
    .constants = CONSTANTS(
        CONSTANT(CAUSE_CRASH), CONSTANT(CAUSE_ILLEGAL_MOVE), CONSTANT(FORMAT_LADDER),
        CONSTANT(TOURNAMENT_OPEN), CONSTANT(WORK_LEAVING_TOURNAMENTS), CONSTANT(TOURNAMENT_RUNNING),
        CONSTANT(NEED_NOTHING), CONSTANT(NEED_ENDING), CONSTANT(GAMES_GO_ON), CONSTANT(WORK_GAMES),
        CONSTANT(WORK_OVERDUE), CONSTANT(NAMES_SEEDS), CONSTANT(NAMES_AWAITED),
        CONSTANT(WORK_QUALIFIERS), CONSTANT(NEED_PLACE), CONSTANT(ABORT_HOST_LOST)),
    .checks = CHECKS,
    .shares = TOURNAMENT_SHARES,
    .withheld = TOURNAMENTS_WITHHELD,
};
