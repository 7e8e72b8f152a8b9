#include "api/game_view.h"

#include "api/emit.h"
#include "rules/options.h"

static void emit_changes(Buffer *out, const char *name, const GameOption *option,
                         const GameOptions *options) {
    emit_object(out, name);
    for (int key = 0; key < option->key_count; key++) {
        int word = options_mapped(option, options, key);
        if (word != key)
            emit_text(out, option->words[key].id, option->words[word].id);
    }
    emit_object_end(out);
}

static void emit_option_value(Buffer *out, const char *name, const GameOption *option,
                              const GameOptions *options) {
    const int16_t *slots = &options->slots[option->slot];
    if (option->kind == OPTION_NUMBER) {
        emit_integer(out, name, *slots);
    } else if (option->kind == OPTION_CHOICE) {
        emit_text(out, name, option->words[*slots].id);
    } else if (option->kind == OPTION_MAP) {
        emit_changes(out, name, option, options);
    } else if (options_is_unshuffled(option, options)) {
        emit_null(out, name);
    } else {
        emit_list(out, name);
        for (int i = 0; i < option->word_count; i++)
            emit_text(out, NULL, option->words[slots[i]].id);
        emit_list_end(out);
    }
}

void game_emit_options(Buffer *out, const Game *game, const GameOptions *options) {
    emit_object(out, "options");
    for (int i = 0; i < game->option_count; i++)
        emit_option_value(out, game->options[i].name, &game->options[i], options);
    emit_object_end(out);
}

typedef struct {
    StateWriter writer; /* first, so that its address is ours */
    Buffer *out;
} JsonWriter;

static Buffer *out_of(StateWriter *writer) {
    return ((JsonWriter *)writer)->out;
}

static void write_text(StateWriter *writer, const char *name, const char *text) {
    emit_text(out_of(writer), name, text);
}

static void write_number(StateWriter *writer, const char *name, int number) {
    emit_integer(out_of(writer), name, number);
}

static void begin_list(StateWriter *writer, const char *name) {
    emit_list(out_of(writer), name);
}

static void end_list(StateWriter *writer) {
    emit_list_end(out_of(writer));
}

static void begin_group(StateWriter *writer, const char *name) {
    emit_object(out_of(writer), name);
}

static void end_group(StateWriter *writer) {
    emit_object_end(out_of(writer));
}

void game_emit_state(Buffer *out, const Game *game, const GameState *state) {
    JsonWriter json = {{write_text, write_number, begin_list, end_list, begin_group, end_group},
                       out};
    emit_object(out, "state");
    game->describe(state, &json.writer);
    emit_object_end(out);
}

void game_emit_legal_moves(Buffer *out, const Game *game, const GameState *state) {
    GameMove moves[GAME_MAX_MOVES];
    int count = game->legal_moves(state, moves);
    emit_list(out, "legal_moves");
    for (int i = 0; i < count; i++) {
        char text[GAME_MOVE_TEXT_SIZE];
        game->format_move(moves[i], text);
        emit_text(out, NULL, text);
    }
    emit_list_end(out);
}

void game_emit_result(Buffer *out, GameResult result) {
    if (!emit_object_or_null(out, "result", result.reason))
        return;
    emit_text(out, "winner", side_name(result.winner));
    emit_text(out, "reason", result.reason);
    emit_object_end(out);
}

static void emit_aliases(Buffer *out, const char *name, const GameWord *word) {
    emit_list(out, name);
    for (size_t i = 0; i < sizeof word->aliases / sizeof *word->aliases; i++)
        if (word->aliases[i])
            emit_text(out, NULL, word->aliases[i]);
    emit_list_end(out);
}

static void emit_ids(Buffer *out, const char *name, const GameWord *words, int count) {
    emit_list(out, name);
    for (int i = 0; i < count; i++)
        emit_text(out, NULL, words[i].id);
    emit_list_end(out);
}

static void emit_words(Buffer *out, const GameOption *option) {
    emit_ids(out, "values", option->words, option->word_count);
    emit_object(out, "aliases");
    for (int i = 0; i < option->word_count; i++)
        if (option->words[i].aliases[0])
            emit_aliases(out, option->words[i].id, &option->words[i]);
    emit_object_end(out);
}

static void emit_option(Buffer *out, const GameOption *option, const GameOptions *defaults) {
    static const char *const kinds[] = {[OPTION_CHOICE] = "choice",
                                        [OPTION_NUMBER] = "number",
                                        [OPTION_SHUFFLE] = "shuffle",
                                        [OPTION_MAP] = "map"};
    emit_object(out, option->name);
    emit_text(out, "kind", kinds[option->kind]);
    emit_text(out, "description", option->description);
    if (option->kind == OPTION_NUMBER) {
        emit_integer(out, "min", option->min);
        emit_integer(out, "max", option->max);
    } else {
        emit_words(out, option);
    }
    if (option->kind == OPTION_MAP)
        emit_ids(out, "keys", option->words, option->key_count);
    emit_option_value(out, "default", option, defaults);
    emit_bool(out, "variant", option->is_variant);
    emit_object_end(out);
}

void game_emit(Buffer *out, const Game *game) {
    GameOptions defaults = options_default(game);
    emit_object(out, NULL);
    emit_text(out, "id", game->word.id);
    emit_text(out, "name", game->name);
    emit_aliases(out, "aliases", &game->word);
    emit_object(out, "options");
    for (int i = 0; i < game->option_count; i++)
        emit_option(out, &game->options[i], &defaults);
    emit_object_end(out);
    emit_object_end(out);
}
