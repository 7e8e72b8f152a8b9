/* Reads and writes Tempest's moves, and says why one is refused. */
#include "rules/games/tempest_text.h"

#include "rules/games/tempest.h"
#include "rules/games/text.h"

/* The parts of a move as it was written; TEMPEST_NONE where one is left out. */
typedef struct {
    int from, to, choice;
} WrittenMove;

const char *tempest_name_part(int part) {
    static const char *const names[TEMPEST_NONE] = {"a1", "b1", "c1", "a2",   "b2",   "c2",
                                                    "a3", "b3", "c3", "left", "right"};
    return names[part];
}

/* Every answer lists the legal moves, so this avoids printf. */
static size_t put_text(char *text, size_t length, const char *addition) {
    size_t added = strlen(addition);
    memcpy(text + length, addition, added + 1);
    return length + added;
}

size_t tempest_format_move(GameMove move, char text[GAME_MOVE_TEXT_SIZE]) {
    size_t length = 0;
    if (tempest_move_from(move) != TEMPEST_NONE) {
        length = put_text(text, length, tempest_name_part(tempest_move_from(move)));
        length = put_text(text, length, "-");
    }
    length = put_text(text, length, tempest_name_part(tempest_move_to(move)));
    if (tempest_move_choice(move) != TEMPEST_NONE) {
        length = put_text(text, length, ":");
        length = put_text(text, length, tempest_name_part(tempest_move_choice(move)));
    }
    return length;
}

static int read_choice(const char **cursor) {
    for (int choice = 0; choice < TEMPEST_NONE; choice++)
        if (text_skip(cursor, tempest_name_part(choice)))
            return choice;
    return -1;
}

static bool read_move(const char *text, WrittenMove *move) {
    char folded[TEXT_FOLDED_SIZE];
    if (!text_fold(text, folded))
        return false;
    const char *cursor = folded;
    move->from = TEMPEST_NONE;
    move->to = text_read_square(&cursor, GRID_WIDTH);
    if (text_skip(&cursor, "-")) {
        move->from = move->to;
        move->to = text_read_square(&cursor, GRID_WIDTH);
    }
    move->choice = text_skip(&cursor, ":") ? read_choice(&cursor) : TEMPEST_NONE;
    return move->from >= 0 && move->to >= 0 && move->choice >= 0 && !*cursor;
}

/* Ends the refusal with a set of parts, as "a1, b2 or c3". */
static bool refuse_with_list(char reason[GAME_REASON_SIZE], const char *subject, const char *rule,
                             unsigned parts) {
    TextBuffer buffer = text_begin(reason, GAME_REASON_SIZE);
    text_append(&buffer, "%s %s ", subject, rule);
    while (parts) {
        text_append(&buffer, "%s", tempest_name_part(grid_pop(&parts)));
        if (parts)
            text_append(&buffer, "%s", grid_count(parts) == 1 ? " or " : ", ");
    }
    return false;
}

static bool refuse_form(const TempestPosition *position, char reason[GAME_REASON_SIZE]) {
    if (position->ply < TEMPEST_PLACING_PLIES)
        return text_refuse(reason, "you have a pawn to place: a move is a square from a1 to c3, "
                                   "with any choice after a colon, such as c3 or b3:left");
    return text_refuse(reason, "your pawns are all placed: a move is two squares from a1 to c3, "
                               "with any choice after a colon, such as a1-c2 or a1-c2:b1");
}

static bool check_origin(const TempestPosition *position, int from, char reason[GAME_REASON_SIZE]) {
    unsigned origins = tempest_origins(position);
    if (grid_has(origins, from))
        return true;
    if (from == TEMPEST_NONE || position->ply < TEMPEST_PLACING_PLIES)
        return refuse_form(position, reason);
    if (position->must_move != TEMPEST_NONE)
        return text_refuse(reason, "fate names your pawn on %s",
                           tempest_name_part(position->must_move));
    return refuse_with_list(reason, tempest_name_part(from), "holds no pawn of yours: move from",
                            origins);
}

static bool check_target(const TempestPosition *position, int to, char reason[GAME_REASON_SIZE]) {
    unsigned targets = tempest_free_squares(position);
    return grid_has(targets, to) ||
           refuse_with_list(reason, tempest_name_part(to), "is not free: go to", targets);
}

typedef struct {
    char text[sizeof "translation, as translation,"];
} EffectName;

static EffectName name_effect(const TempestPosition *position, int square) {
    TempestTile name = tempest_tile_name(position, square);
    TempestTile effect = tempest_tile_effect(position, square);
    EffectName result;
    TextBuffer buffer = text_begin(result.text, sizeof result.text);
    text_add(&buffer, TEMPEST_TILES[name].id);
    if (effect != name)
        text_append(&buffer, ", as %s,", TEMPEST_TILES[effect].id);
    return result;
}

static bool refuse_any_choice(const TempestPosition *position, int to,
                              char reason[GAME_REASON_SIZE]) {
    if (position->ply < TEMPEST_DORMANT_PLIES)
        return text_refuse(reason, "effects are off for the first five plies, so give no choice");
    const char *tile = TEMPEST_TILES[tempest_tile_name(position, to)].id;
    switch (tempest_effect_at(position, to)) {
    case TILE_NONE:
        return text_refuse(reason, "%s is %s and has no effect, so give no choice", tile,
                           tempest_is_dormant(position, to) ? "face down" : "blank");
    case TILE_MIRROR:
        return text_refuse(reason, "mirror finds no pawns on opposite corners, so give no choice");
    case TILE_VEIL:
        return text_refuse(reason, "veil finds both free tiles face down, so give no choice");
    default:
        return text_refuse(reason, "%s takes no choice", name_effect(position, to).text);
    }
}

/* Checks the choice, and leaves it as the list of legal moves has it. */
static bool settle_choice(const TempestPosition *position, WrittenMove *move,
                          char reason[GAME_REASON_SIZE]) {
    unsigned choices = tempest_choices(position, move->from, move->to);
    if (!choices)
        return move->choice == TEMPEST_NONE || refuse_any_choice(position, move->to, reason);
    TempestTile tile = tempest_tile_effect(position, move->to);
    if (move->choice == TEMPEST_NONE && grid_count(choices) == 1)
        move->choice = grid_first(choices);
    if (tile == TILE_MIRROR && (move->choice == TEMPEST_A3 || move->choice == TEMPEST_C3))
        move->choice = tempest_opposite_corner(move->choice);
    const char *rule = move->choice == TEMPEST_NONE ? "needs a choice:" : "can only choose";
    return grid_has(choices, move->choice) ||
           refuse_with_list(reason, name_effect(position, move->to).text, rule, choices);
}

bool tempest_parse_move(const GameState *state, const char *text, GameMove *move,
                        char reason[GAME_REASON_SIZE]) {
    TempestPosition position = tempest_load(state);
    if (tempest_is_over(&position))
        return text_refuse(reason, "the game is over");
    WrittenMove written;
    if (!read_move(text, &written))
        return refuse_form(&position, reason);
    if (!check_origin(&position, written.from, reason) ||
        !check_target(&position, written.to, reason) || !settle_choice(&position, &written, reason))
        return false;
    *move = tempest_make_move(written.from, written.to, written.choice);
    return true;
}
