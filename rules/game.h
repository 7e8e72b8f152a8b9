/* The one interface behind which every game stands. Nothing here allocates, does I/O or keeps
 * state, so any thread may call it. */
#ifndef MORPION_RULES_GAME_H
#define MORPION_RULES_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GAME_MAX_MOVES = 128,   /* legal moves in one position */
    GAME_MAX_PLIES = 1000,  /* plies in one game */
    GAME_OPTION_SLOTS = 16, /* numbers in one GameOptions */
    /* Buffer sizes, with the final NUL. */
    GAME_MOVE_TEXT_SIZE = 16,
    GAME_REASON_SIZE = 200,
    GAME_DRAWING_SIZE = 2048,
};

typedef enum { SIDE_NONE = -1, SIDE_X, SIDE_O } Side;

static inline Side side_other(Side side) {
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

/* "x", "o", or NULL for SIDE_NONE. */
const char *side_name(Side side);

/* Its meaning belongs to the game. Only a move's text is stable between releases. */
typedef uint16_t GameMove;

/* A position: a value without pointers, to be copied freely. Equal positions have equal bytes. */
typedef struct {
    uint64_t opaque[8];
} GameState;

typedef struct {
    const char *reason; /* a static string such as "line"; NULL while the game goes on */
    Side winner;        /* SIDE_NONE for a draw */
} GameResult;

/* A name on the wire, and the other spellings that mean it on input. */
typedef struct {
    const char *id;
    const char *aliases[4]; /* lower case, French ones among them; unused ones are NULL */
} GameWord;

typedef enum {
    OPTION_CHOICE,  /* one slot: an index into `words` */
    OPTION_NUMBER,  /* one slot: from `min` to `max` */
    OPTION_SHUFFLE, /* `word_count` slots: each index into `words` once; shuffled unless chosen */
    OPTION_MAP,     /* from each of the first `key_count` words to any word: see options_mapped */
} GameOptionKind;

typedef struct {
    const char *name;
    const char *description;
    GameOptionKind kind;
    int slot; /* its first place in GameOptions.slots */
    const GameWord *words;
    int word_count;
    int min, max;
    int fallback; /* the default of a choice or a number; it may be below `min`, for "off" */
    int key_count;
    bool is_variant; /* any value but its default makes another game than the printed one */
} GameOption;

/* The values of a game's options. Begin with options_default: see options.h. Unused slots are 0. */
typedef struct {
    int16_t slots[GAME_OPTION_SLOTS];
} GameOptions;

/* Receives a position as a tree of named values. `name` is NULL inside a list. Names and texts
 * are plain ASCII without quotes or backslashes. */
typedef struct StateWriter StateWriter;
struct StateWriter {
    void (*text)(StateWriter *, const char *name, const char *text); /* NULL text: no value */
    void (*number)(StateWriter *, const char *name, int number);
    void (*begin_list)(StateWriter *, const char *name);
    void (*end_list)(StateWriter *);
    void (*begin_group)(StateWriter *, const char *name);
    void (*end_group)(StateWriter *);
};

/* A rule that a move can break. */
typedef struct {
    const char *id;     /* stable, as "wrong_board" */
    const char *phrase; /* a part of each reason that is given for it, and of no other */
} GameRule;

/* Sides alternate, and x moves first. */
typedef struct Game {
    GameWord word;
    const char *name;
    const GameOption *options;
    int option_count;

    /* `options` must be complete: see options_complete. */
    void (*start)(GameState *state, const GameOptions *options);
    /* Fills `moves` and returns their number, which is 0 exactly when the game is over. */
    int (*legal_moves)(const GameState *state, GameMove moves[GAME_MAX_MOVES]);
    /* `move` must be legal. */
    void (*play)(GameState *state, GameMove move);
    GameResult (*result)(const GameState *state);
    /* Reads any text, forgiving letter case and outer spaces. True only for a legal move;
     * otherwise `reason` names the rule that it breaks, in ASCII, never quoting the text. */
    bool (*parse_move)(const GameState *state, const char *text, GameMove *move,
                       char reason[GAME_REASON_SIZE]);
    /* Writes the move's one canonical text, and returns its length. */
    size_t (*format_move)(GameMove move, char text[GAME_MOVE_TEXT_SIZE]);
    /* Writes the members of the position's public description. */
    void (*describe)(const GameState *state, StateWriter *writer);
    /* Draws the position for a terminal, in ASCII lines that each end in a newline. */
    void (*draw)(const GameState *state, char drawing[GAME_DRAWING_SIZE]);

    const GameRule *rules; /* it ends with one that has no id; may be NULL */

    /* These two serve to study a game, and either may be NULL. */
    /* Whatever onlookers would count to see who leads. */
    int (*score)(const GameState *state, Side side);
    /* The piece that a legal move sets off, as an index into the words of the game's shuffle, or
     * -1. */
    int (*piece_set_off)(const GameState *state, GameMove move);

    /* If every move is just a square of one grid, as "e5", the squares along its side; else 0. */
    int grid_side;
} Game;

/* The id of the rule behind a reason from `parse_move`, or NULL. */
const char *game_name_rule(const Game *game, const char *reason);

int game_count(void);
/* From 0 to game_count() - 1. */
const Game *game_at(int index);
/* By id or alias, as game_word_matches; NULL if there is none. */
const Game *game_find(const char *name);

/* Whether `text` is the word's id or an alias, forgiving letter case (of accented Latin-1
 * letters too, in UTF-8) and outer spaces. */
bool game_word_matches(const GameWord *word, const char *text);

#endif
