#include <rules/clock.h>
#include <rules/game.h>
#include <rules/ladder.h>
#include <rules/match.h>
#include <rules/options.h>
#include <rules/random.h>
#include <rules/rating.h>
#include <rules/standings.h>
#include <rules/tournament.h>
#include <rules/engine/engine.h>

Side (*released_side_other)(Side side) = side_other;
const char *(*released_side_name)(Side) = side_name;
const char *(*released_game_name_rule)(const Game *, const char *) = game_name_rule;
int (*released_game_count)(void) = game_count;
const Game *(*released_game_at)(int) = game_at;
const Game *(*released_game_find)(const char *) = game_find;
_Bool (*released_game_word_matches)(const GameWord *, const char *) = game_word_matches;
_Bool (*released_clock_is_timed)(const ClockControl *control) = clock_is_timed;
int64_t (*released_clock_budget_ms)(const ClockControl *control) = clock_budget_ms;
Clock (*released_clock_new)(ClockControl) = clock_new;
int64_t (*released_clock_running_left_ms)(const Clock *, Side, int64_t) = clock_running_left_ms;
void (*released_clock_charge)(Clock *, Side, int64_t) = clock_charge;
int64_t (*released_clock_press)(Clock *, Side, int64_t) = clock_press;
int64_t (*released_clock_press_first)(Clock *, Side, int64_t) = clock_press_first;
Match (*released_match_new)(const Game *, const GameOptions *, ClockControl) = match_new;
_Bool (*released_match_is_over)(const Match *match) = match_is_over;
const Seat *(*released_match_seat_of)(const Match *, PlayerKey) = match_seat_of;
Side (*released_match_side_of)(const Match *, PlayerKey) = match_side_of;
int (*released_match_open_places)(const Match *, Side) = match_open_places;
void (*released_match_reserve)(Match *, PlayerKey, Side) = match_reserve;
void (*released_match_take_seat)(Match *, PlayerKey, int64_t) = match_take_seat;
void (*released_match_give_up_seat)(Match *, PlayerKey) = match_give_up_seat;
int (*released_match_own_plies)(const Match *match) = match_own_plies;
Side (*released_match_second_side)(const Match *match) = match_second_side;
Side (*released_match_turn)(const Match *) = match_turn;
_Bool (*released_match_may_move)(const Match *, PlayerKey) = match_may_move;
int64_t (*released_match_play)(Match *, GameMove, int64_t, int64_t) = match_play;
_Bool (*released_match_replay)(Match *, const char *, int) = match_replay;
_Bool (*released_match_replay_move)(Match *, const char *, char *) = match_replay_move;
_Bool (*released_match_next_move_text)(const char **, char *) = match_next_move_text;
void (*released_match_rewind)(Match *) = match_rewind;
_Bool (*released_match_clock_runs)(const Match *match) = match_clock_runs;
int64_t (*released_match_left_ms)(const Match *, Side, int64_t) = match_left_ms;
int64_t (*released_match_deadline_ms)(const Match *) = match_deadline_ms;
void (*released_match_finish)(Match *, Side, const char *, int64_t) = match_finish;
void (*released_match_abort)(Match *, int64_t) = match_abort;
void (*released_match_time_out)(Match *, _Bool) = match_time_out;
Outcome (*released_match_outcome)(const Match *, Side) = match_outcome;
_Bool (*released_match_ended_by)(const Match *, const char *) = match_ended_by;
GameResult (*released_match_result)(const Match *) = match_result;
_Bool (*released_rating_is_provisional)(Rating rating) = rating_is_provisional;
Rating (*released_rating_after_idling)(Rating, int64_t) = rating_after_idling;
int64_t (*released_rating_settled_for_ms)(Rating) = rating_settled_for_ms;
Rating (*released_rating_after)(Rating, const RatedResult *, int) = rating_after;
_Bool (*released_rating_counts)(const Match *) = rating_counts;
void (*released_rating_apply)(const Match *, Rating *) = rating_apply;
int (*released_tournament_max_entrants)(TournamentFormat) = tournament_max_entrants;
int (*released_tournament_round_count)(TournamentFormat, int) = tournament_round_count;
_Bool (*released_pairing_is_over)(TournamentFormat, int, const Pairing *) = pairing_is_over;
int (*released_tournament_pair)(const Tournament *, int, Pairing *) = tournament_pair;
Climber (*released_climber_new)(void) = climber_new;
void (*released_climber_meet)(Climber *, int, Side) = climber_meet;
void (*released_ladder_add_result)(const Match *, Climber *const *) = ladder_add_result;
double (*released_ladder_merit)(Rating rating) = ladder_merit;
int (*released_ladder_pair)(LadderCandidate *, int, _Bool, int, int, Pairing *) = ladder_pair;
GameOptions (*released_options_default)(const Game *) = options_default;
_Bool (*released_options_is_unshuffled)(const GameOption *, const GameOptions *) = options_is_unshuffled;
_Bool (*released_options_fix_a_shuffle)(const Game *, const GameOptions *) = options_fix_a_shuffle;
const GameOption *(*released_options_find_kind)(const Game *, GameOptionKind) = options_find_kind;
int (*released_options_mapped)(const GameOption *, const GameOptions *, int) = options_mapped;
void (*released_options_map)(const GameOption *, GameOptions *, int, int) = options_map;
_Bool (*released_options_is_default)(const GameOption *, const GameOptions *) = options_is_default;
const GameOption *(*released_options_find_variant)(const Game *, const GameOptions *) = options_find_variant;
void (*released_options_complete)(const Game *, GameOptions *, OptionsDraw, void *) = options_complete;
int (*released_options_find_word)(const GameOption *, const char *) = options_find_word;
void (*released_options_format)(const Game *, const GameOptions *, char *) = options_format;
_Bool (*released_options_parse)(const Game *, const char *, GameOptions *) = options_parse;
uint64_t (*released_random_next)(Random *random) = random_next;
uint32_t (*released_random_below)(Random *random, uint32_t bound) = random_below;
uint32_t (*released_random_draw)(void *random, uint32_t bound) = random_draw;
const char *(*released_share_kind_name)(ShareKind) = share_kind_name;
_Bool (*released_standings_compute)(const Tournament *, Standings *) = standings_compute;
void (*released_standings_free)(Standings *) = standings_free;
_Bool (*released_standing_is_a_winner)(const Tournament *, const Standing *) = standing_is_a_winner;
size_t (*released_engine_size)(void) = engine_size;
void (*released_engine_forget)(Engine *, const Game *) = engine_forget;
int64_t (*released_engine_level_time_ms)(int) = engine_level_time_ms;
int64_t (*released_engine_allot_ms)(int, int64_t, int64_t) = engine_allot_ms;
GameMove (*released_engine_choose)(Engine *, const Game *, const GameState *, int, const EngineTerms *) = engine_choose;
void (*released_engine_analyse)(Engine *, const Game *, const GameState *, const EngineTerms *, EngineAnalysis *) = engine_analyse;
