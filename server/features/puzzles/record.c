#include "server/features/puzzles/record.h"

#include <stdio.h>

#include "common/buffer.h"
#include "rules/options.h"
#include "server/base/secrets.h"

void puzzle_format_moves(const Game *game, const GameMove *moves, int count, char *text) {
    *text = '\0';
    for (int i = 0; i < count; i++) {
        if (i)
            *text++ = ' ';
        text += game->format_move(moves[i], text);
    }
}

void puzzle_record_fill(PuzzleRecord *record, Slot slot, const FoundPuzzle *found) {
    const PuzzleSolution *solution = &found->solution;
    *record = (PuzzleRecord){slot, .options = found->options, .plies = solution->plies};
    puzzle_format_moves(slot.game, found->moves, found->move_count, record->moves);
    for (int i = 0; i < solution->count; i++) {
        char *end = strchr(record->lines, '\0');
        if (i)
            *end++ = ' ';
        puzzle_format_moves(slot.game, solution->lines[i].moves, solution->plies, end);
    }
    puzzle_record_work_out_id(record, record->id);
}

void puzzle_record_work_out_id(const PuzzleRecord *record, char id[RECORD_ID_SIZE]) {
    const Slot *slot = &record->slot;
    char options[OPTIONS_TEXT_SIZE], digest[RECORD_SHA256_SIZE];
    options_format(slot->game, &record->options, options);
    Buffer all = {0};
    buffer_format(&all, "%s\n%d\n%d\n%s\n%s\n%d\n%s", slot->game->word.id, slot->shelf, slot->place,
                  options, record->moves, record->plies, record->lines);
    secret_sha256(all.data, all.size, digest);
    buffer_free(&all);
    /* A letter comes first, as in every id. */
    snprintf(id, RECORD_ID_SIZE, "p%.*s", RECORD_ID_SIZE - 2, digest);
}

/* Takes one line off the front of `lines`. */
static bool replay_line(Match position, const char **lines, int plies, PuzzleLine *line) {
    Side solver = (Side)(position.ply % 2);
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (int i = 0; i < plies; i++) {
        if (!match_next_move_text(lines, move) || !match_replay_move(&position, move, reason))
            return false;
        line->moves[i] = position.last_move;
    }
    return position.game->result(&position.state).winner == solver;
}

bool puzzle_record_replay(const PuzzleRecord *record, Match *position, PuzzleSolution *solution) {
    *position = match_new(record->slot.game, &record->options, (ClockControl){0});
    *solution = (PuzzleSolution){record->plies};
    if (!match_replay(position, record->moves, GAME_MAX_PLIES))
        return false;
    const char *lines = record->lines;
    while (*lines && solution->count < PUZZLE_MAX_LINES)
        if (!replay_line(*position, &lines, record->plies, &solution->lines[solution->count++]))
            return false;
    return solution->count > 0 && !*lines;
}
