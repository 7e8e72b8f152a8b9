#include "api/history_view.h"

#include "api/emit.h"
#include "api/game_view.h"
#include "api/match_view.h"
#include "api/times.h"
#include "rules/options.h"

/* They are most of a record and need no escapes, so they are copied in one pass. */
static void emit_moves(Buffer *out, const char *moves) {
    emit_list(out, "moves");
    if (*moves) {
        buffer_grow(out, 3 * strlen(moves) + 2);
        char *at = out->data + out->size;
        for (*at++ = '"'; *moves; moves++) {
            if (*moves == ' ')
                at = mempcpy(at, "\",\"", 3);
            else
                *at++ = *moves;
        }
        *at++ = '"';
        out->size = (size_t)(at - out->data);
    }
    emit_list_end(out);
}

void history_emit(Buffer *out, const MatchRecord *record) {
    const Match *match = &record->match;
    emit_object(out, NULL);
    emit_integer(out, "seq", record->seq);
    emit_text(out, "id", record->id);
    emit_text(out, "game", match->game->word.id);
    game_emit_options(out, match->game, &match->options);
    match_emit_players(out, record);
    emit_moves(out, record->moves);
    game_emit_result(out, match_result(match));
    match_emit_occasion(out, record);
    buffer_text(out, "}\n");
}

void history_csv_header(Csv *csv) {
    csv_begin(csv, "seq,id,game,x,o,winner,reason,moves,plies,rated,tournament,round,created_at,"
                   "finished_at,options,x_ids,o_ids");
    csv_end_row(csv);
}

static void write_team(Csv *csv, const MatchRecord *record, Side side, bool ids) {
    char team[MATCH_MAX_TEAM * RECORD_NAME_SIZE], *end = team;
    *end = '\0';
    for (int i = 0; i < record->match.seat_count; i++) {
        const Person *person = match_record_person(record, record->match.seats[i].player);
        if (record->match.seats[i].side == side)
            end = stpcpy(stpcpy(end, end == team ? "" : "+"), ids ? person->id : person->name);
    }
    csv_text(csv, team);
}

static void write_time(Csv *csv, int64_t time_at) {
    char text[TIME_TEXT_SIZE];
    time_format(time_at, text);
    csv_plain(csv, text);
}

void history_csv_row(Csv *csv, const MatchRecord *record) {
    const Match *match = &record->match;
    csv_integer(csv, record->seq);
    csv_plain(csv, record->id);
    csv_plain(csv, match->game->word.id);
    write_team(csv, record, SIDE_X, false);
    write_team(csv, record, SIDE_O, false);
    csv_plain(csv, side_name(match->winner));
    csv_plain(csv, match->reason);
    csv_plain(csv, record->moves);
    csv_integer(csv, match->ply);
    csv_plain(csv, record->rated ? "true" : "false");
    csv_plain(csv, record->tournament_id);
    if (record->round)
        csv_integer(csv, record->round);
    else
        csv_plain(csv, NULL);
    write_time(csv, record->created_at);
    write_time(csv, record->finished_at);
    char options[OPTIONS_TEXT_SIZE];
    options_format(match->game, &match->options, options);
    csv_text(csv, options);
    write_team(csv, record, SIDE_X, true);
    write_team(csv, record, SIDE_O, true);
    csv_end_row(csv);
}
