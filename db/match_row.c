#include "db/match_row.h"

#include "db/matches.h"
#include "db/players.h"
#include "rules/options.h"

/* What changes when it starts or ends, or somebody sits down. */
static const Column STANDING_COLUMNS[] = {
    {"status", MEMBER(MatchRecord, match.status),
     TERM("match statuses", 0, MATCH_STATUS_COUNT - 1)},
    {"open_places", .value = "$1"},
    {"is_live", .value = "$2"},
    {"refuses_bots", MEMBER(MatchRecord, refuses_bots)},
    {"winner", MEMBER(MatchRecord, match.winner), WITHIN(SIDE_NONE, SIDE_O)},
    {"reason", MEMBER(MatchRecord, match.reason)},
    {"ended_by", MEMBER(MatchRecord, ended_by)},
    {"seq", MEMBER(MatchRecord, seq)},
    {"finished_at", MEMBER(MatchRecord, finished_at)},
    {"abort_reason", MEMBER(MatchRecord, abort_reason),
     TERM("reasons for aborting", 0, ABORT_REASON_COUNT - 1)},
    {"resign_cause", MEMBER(MatchRecord, resign_cause),
     TERM("causes of resigning", 0, RESIGN_CAUSE_COUNT - 1)},
    {"note", MEMBER(MatchRecord, note), OPTIONAL},
    {0},
};

static const Column TIMER_COLUMNS[] = {
    {"timer", MEMBER(MatchRecord, timer), TERM("kinds of timer", 0, TIMER_KIND_COUNT - 1)},
    {"timer_due", MEMBER(MatchRecord, timer_due)},
    {0},
};

static const Column CORRECTION_COLUMNS[] = {
    {"corrected_at", MEMBER(MatchRecord, correction.at)},
    {"corrected_by", MEMBER(MatchRecord, correction.by)},
    {"corrected_winner", MEMBER(MatchRecord, correction.winner), WITHIN(SIDE_NONE, SIDE_O)},
    {"correction_note", MEMBER(MatchRecord, correction.note), OPTIONAL},
    {0},
};

static const Column ANNULMENT_COLUMNS[] = {
    {"annulled_at", MEMBER(MatchRecord, annulment.at)},
    {"annulment_note", MEMBER(MatchRecord, annulment.note), OPTIONAL},
    {0},
};

static const Column MATCH_COLUMNS[] = {
    /* These never change. */
    {"pk", MEMBER(MatchRecord, key), KEY},
    {"id", MEMBER(MatchRecord, id)},
    {"creator", .value = "$3"},
    {"pool", COLUMN_TEXT, .value = "$4"},
    {"game", MEMBER(MatchRecord, match.game)},
    {"options", MEMBER(MatchRecord, match.options)},
    {"asked_options", MEMBER(MatchRecord, asked_options)},
    GROUP(MatchRecord, match.clock.control, CLOCK_GROUP),
    {"first_move_ms", MEMBER(MatchRecord, match.first_move_ms)},
    {"opening_plies", MEMBER(MatchRecord, match.opening_plies), TERM("plies", 0, GAME_MAX_PLIES)},
    {"x_places", MEMBER(MatchRecord, match.places[SIDE_X]), TERM("team sizes", 1, MATCH_MAX_TEAM)},
    {"o_places", MEMBER(MatchRecord, match.places[SIDE_O]), TERM("team sizes", 1, MATCH_MAX_TEAM)},
    {"rotate", MEMBER(MatchRecord, match.rotate)},
    {"rated", MEMBER(MatchRecord, rated)},
    {"is_unlisted", MEMBER(MatchRecord, is_unlisted)},
    {"is_prompt_rematch", MEMBER(MatchRecord, is_prompt_rematch)},
    {"starter", MEMBER(MatchRecord, match.starter)},
    {"tournament", MEMBER(MatchRecord, tournament)},
    {"(SELECT id FROM tournaments WHERE pk = m.tournament)", MEMBER(MatchRecord, tournament_id),
     COMPUTED},
    {"round", MEMBER(MatchRecord, round)},
    {"board", MEMBER(MatchRecord, board)},
    {"is_hosted", MEMBER(MatchRecord, match.is_hosted)},
    {"x_program", MEMBER(MatchRecord, programs[SIDE_X])},
    {"o_program", MEMBER(MatchRecord, programs[SIDE_O])},
    {"created_at", MEMBER(MatchRecord, created_at)},

    /* A move updates these, with SQL of its own in match_save.c. */
    {"version", MEMBER(MatchRecord, version)},
    {"x_left_ms", MEMBER(MatchRecord, match.clock.left_ms[SIDE_X])},
    {"o_left_ms", MEMBER(MatchRecord, match.clock.left_ms[SIDE_O])},
    {"turn_started_ms", MEMBER(MatchRecord, match.clock.started_ms)},
    {"draw_offer", MEMBER(MatchRecord, match.draw_offer), WITHIN(SIDE_NONE, SIDE_O)},
    {"expires_at", MEMBER(MatchRecord, expires_at)},
    {"rematch", MEMBER(MatchRecord, rematch)},
    {"o_showed_up", MEMBER(MatchRecord, second_showed_up)},
    {"moves", MEMBER(MatchRecord, moves)},
    {"timings", COLUMN_TEXT, .value = "''"},

    PART(STANDING_COLUMNS, 0),
    PART(TIMER_COLUMNS, 0),
    PART(CORRECTION_COLUMNS, READ_ONLY),
    PART(ANNULMENT_COLUMNS, READ_ONLY),
    {"rating_rule", MEMBER(MatchRecord, rating_rule), READ_ONLY,
     TERM("rules of rating", 0, RATING_RULE_COUNT - 1)},
    {"x_rating_change", MEMBER(MatchRecord, rating_changes[SIDE_X]), READ_ONLY},
    {"o_rating_change", MEMBER(MatchRecord, rating_changes[SIDE_O]), READ_ONLY},
    {"draw_offered_by", MEMBER(MatchRecord, draw_offered_by)},
    {"leavers", COLUMN_TEXT},
    {0},
};

const Table MATCHES = {"matches", MATCH_COLUMNS};
const Table MATCH_STANDING = {.columns = STANDING_COLUMNS};
const Table MATCH_TIMER = {.columns = TIMER_COLUMNS};
const Table MATCH_CORRECTION = {.columns = CORRECTION_COLUMNS};
const Table MATCH_ANNULMENT = {.columns = ANNULMENT_COLUMNS};
const Table MATCH_ROW = {.columns = COLUMNS(GROUP(MatchRow, record, MATCH_COLUMNS),
                                            JOINED("p", MatchRow, creator, PERSON_GROUP),
                                            {"pool", MEMBER(MatchRow, pool)}),
                         .alias = "m"};

static const Column SEAT_COLUMNS[] = {
    {"match_pk", .use = KEY, .value = "$1"},
    {"player", MEMBER(Seat, player), KEY | WRITE_ONLY},
    {"place", .value = "$2"},
    {"side", MEMBER(Seat, side), FIXED, WITHIN(SIDE_X, SIDE_O)},
    {"taken", MEMBER(Seat, taken)},
    /* Copies of the match's, so that a player's matches are filtered within one index. */
    {"status", .value = "$3"},
    {"game", COLUMN_TEXT, .use = FIXED, .value = "$4"},
    {"rated", .use = FIXED, .value = "$5"},
    {"created_at", .use = FIXED, .value = "$6"},
    {"tournament", .use = FIXED, .value = "$7"},
    {0},
};
const Table SEATS = {"seats", SEAT_COLUMNS};

typedef struct {
    Person person;
    Seat seat;
} SeatRow;
static const Table SEAT_ROW = {.columns = COLUMNS(JOINED("p", SeatRow, person, PERSON_GROUP),
                                                  GROUP(SeatRow, seat, SEAT_COLUMNS))};

/* They are put in order here, since an ORDER BY would add a seventh to the cost of reading a match.
 */
static bool load_seats(Store *store, MatchRecord *record) {
    SeatRow by_place[MATCH_MAX_SEATS];
    bool is_there[MATCH_MAX_SEATS] = {0}, sound = true;
    for (SqlRows rows =
             rows_query(store, &SEAT_ROW,
                        "SELECT place, {columns} FROM seats s JOIN players p ON p.pk = s.player"
                        " WHERE s.match_pk = $1",
                        ARGS(INT(record->key)));
         sql_next(&rows);) {
        int64_t place = sql_integer(&rows);
        sound = sound && place >= 0 && place < MATCH_MAX_SEATS && !is_there[place] &&
                rows_try_read(&rows, &by_place[place]);
        if (sound)
            is_there[place] = true;
    }
    Match *match = &record->match;
    for (int place = 0; sound && place < MATCH_MAX_SEATS; place++) {
        const SeatRow *row = &by_place[place];
        if (!is_there[place])
            continue;
        if (match_open_places(match, row->seat.side) <= 0)
            return false;
        match_record_add_person(record, &row->person);
        match->seats[match->seat_count++] =
            (Seat){row->person.key, row->seat.side, row->seat.taken};
    }
    return sound;
}

static bool options_are_complete(const Game *game, const GameOptions *options) {
    for (int i = 0; i < game->option_count; i++)
        if (options_is_unshuffled(&game->options[i], options))
            return false;
    return true;
}

void store_add_match_person(Store *store, MatchRecord *record, PlayerKey key) {
    PlayerRecord player;
    if (key && match_record_person(record, key)->key != key &&
        store_load_player(store, key, &player))
        match_record_add_person(record, &player.person);
}

bool match_row_read(SqlRows *rows, MatchRow *row) {
    *row = (MatchRow){0};
    MatchRecord *record = &row->record;
    if (!rows_try_read(rows, row) ||
        !options_are_complete(record->match.game, &record->match.options))
        return false;
    record->from_matchmaking = *row->pool;
    match_record_add_person(record, &row->creator);
    match_rewind(&record->match);
    if (!load_seats(rows->store, record))
        return false;
    if (record->tournament) {
        store_add_match_person(rows->store, record, record->correction.by);
        store_add_match_person(rows->store, record, record->ended_by);
    }
    /* After a failure the seats may be missing, and such a record must reach no cache. */
    return !store_failed(rows->store);
}
