#include "server/programs/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9 };

const char *const PROTOCOL_NAMES[] = {"codingame", "json", NULL};

/* CodinGame's has no way to say anything but a row and a column. */
bool protocol_plays(Protocol protocol, const Game *game) {
    return protocol == PROTOCOL_JSON || (game && game->grid_side == SIDE);
}

const char *protocol_first_game(Protocol protocol) {
    int index = 0;
    while (!protocol_plays(protocol, game_at(index)))
        index++;
    return game_at(index)->word.id;
}

/* "f2" is "1 5". No square at all is "-1 -1". */
static char *print_square(char *to, const char *square) {
    bool valid =
        square && square[0] >= 'a' && square[0] <= 'i' && square[1] >= '1' && square[1] <= '9';
    if (!valid)
        return stpcpy(to, "-1 -1\n");
    return mempcpy(to, (char[]){(char)(square[1] - 1), ' ', (char)(square[0] - 'a' + '0'), '\n'},
                   4);
}

ProgramStatus protocol_ask_codingame(Program *program, const char *last_move,
                                     const char *const legal_moves[], int count) {
    char text[(GAME_MAX_MOVES + 2) * sizeof "-1 -1\n"];
    char *end = print_square(text, last_move);
    end += sprintf(end, "%d\n", count);
    for (int i = 0; i < count && i < GAME_MAX_MOVES; i++)
        end = print_square(end, legal_moves[i]);
    return program_tell(program, text, (size_t)(end - text));
}

static bool take_coordinate(const char **text, int *coordinate) {
    char *end;
    long value = strtol(*text, &end, 10);
    bool valid = end != *text && value >= 0 && value < SIDE;
    *text = end;
    *coordinate = (int)value;
    return valid;
}

static ProgramStatus read_row_and_column(Program *program) {
    const char *text = program->line;
    int row, column;
    if (!take_coordinate(&text, &row) || *text != ' ' || !take_coordinate(&text, &column))
        return program_fail(program, PROGRAM_UNREADABLE,
                            "answered \"%s\", which is not a row and a column from 0 to 8",
                            program->line);
    snprintf(program->move, sizeof program->move, "%c%c", 'a' + column, '1' + row);
    return PROGRAM_OK;
}

ProgramStatus protocol_await_move(Program *program, Protocol protocol, int64_t timeout_ms,
                                  int wake) {
    ProgramStatus status = program_await_line(program, timeout_ms, wake);
    if (status != PROGRAM_OK)
        return status;
    if (protocol == PROTOCOL_CODINGAME)
        return read_row_and_column(program);
    *(char *)mempcpy(program->move, program->line, strcspn(program->line, " ")) = '\0';
    return PROGRAM_OK;
}

ProgramStatus protocol_refuse_move(Program *program, Protocol protocol, const char *reason) {
    const char *move = program->move, *colon = reason ? ": " : "";
    if (protocol == PROTOCOL_CODINGAME)
        return program_fail(program, PROGRAM_ILLEGAL, "played %d %d (%s), which is illegal%s%s",
                            move[1] - '1', move[0] - 'a', move, colon, reason ? reason : "");
    return program_fail(program, PROGRAM_ILLEGAL, "answered \"%s\", which is illegal%s%s",
                        program->line, colon, reason ? reason : "");
}
