#include <stdio.h>

#include "api/emit.h"
#include "api/game_view.h"
#include "api/opening.h"
#include "server/lab/figures.h"
#include "server/lab/findings.h"
#include "server/lab/reports.h"

enum { DECIMALS = 4 };

/* The margin of "draws" is "draws_margin", and that of "x_score" is "x_margin". */
static void emit_estimate(Buffer *out, const char *key, Estimate estimate) {
    const char *score = strstr(key, "_score");
    char margin_key[32];
    snprintf(margin_key, sizeof margin_key, "%.*s_margin",
             score ? (int)(score - key) : (int)strlen(key), key);
    emit_real(out, key, estimate.value, DECIMALS);
    emit_real(out, margin_key, estimate.margin, DECIMALS);
}

static void emit_example(Buffer *out, const char *name, const Game *game, const Example *example) {
    if (!example->moves) {
        emit_null(out, name);
        return;
    }
    emit_object(out, name);
    game_emit_options(out, game, &example->options);
    moves_emit(out, "moves", example->moves);
    game_emit_result(out, example->result);
    emit_object_end(out);
}

static void emit_pieces(Buffer *out, const GameOption *words, const Variant *variant) {
    emit_object(out, words->name);
    for (int i = 0; i < words->word_count; i++) {
        emit_object(out, words->words[i].id);
        for (PieceFigure figure = 0; figure < PIECE_FIGURE_COUNT; figure++)
            emit_estimate(out, PIECE_FIGURE_KEYS[figure], variant->pieces[i][figure]);
        emit_object_end(out);
    }
    emit_object_end(out);
}

static void emit_loop(Buffer *out, const Game *game, const LoopKind *kind) {
    emit_object(out, NULL);
    emit_text(out, "name", kind->name);
    emit_integer(out, "plies", kind->loop.plies);
    emit_estimate(out, "share", kind->share);
    emit_integer(out, "games", kind->games);
    emit_integer(out, "games_at_limit", kind->at_limit);
    emit_integer(out, "from_ply", kind->loop.from_ply);
    emit_example(out, "example", game, &kind->example);
    emit_object_end(out);
}

static void emit_layout(Buffer *out, const Study *study, const Lopsided *layout) {
    emit_object(out, NULL);
    game_emit_options(out, study->game, &layout->options);
    emit_estimate(out, "first_x_score", layout->first);
    emit_estimate(out, "x_score", layout->again);
    emit_text(out, "favours", side_name(findings_favoured_by(study, layout)));
    emit_object_end(out);
}

static void emit_variant(Buffer *out, const Study *study, const Variant *variant) {
    static const char *const EXAMPLES[EXAMPLE_COUNT] = {"typical", "longest", "comeback"};
    emit_object(out, NULL);
    emit_text(out, "name", variant->name);
    game_emit_options(out, study->game, &variant->options);
    emit_integer(out, "games", study->games);
    emit_integer(out, "distinct_games", variant->distinct_games);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        emit_estimate(out, FIGURES[figure].key, variant->figures[figure]);
    if (study_pieces(study))
        emit_pieces(out, study_pieces(study), variant);
    emit_list(out, "loops");
    for (int i = 0; i < variant->loop_count; i++)
        emit_loop(out, study->game, &variant->loops[i]);
    emit_list_end(out);
    emit_list(out, "layouts");
    for (int i = 0; i < variant->lopsided_count; i++)
        emit_layout(out, study, &variant->lopsided[i]);
    emit_list_end(out);
    emit_object(out, "examples");
    for (int i = 0; i < EXAMPLE_COUNT; i++)
        emit_example(out, EXAMPLES[i], study->game, variant->examples[i]);
    emit_object_end(out);
    emit_object_end(out);
}

static void emit_findings(Buffer *out, const Study *study) {
    Buffer findings = {0};
    findings_write(study, &findings);
    emit_list(out, "findings");
    for (char *rest = findings.data; *rest;)
        emit_text(out, NULL, strsep(&rest, "\n"));
    emit_list_end(out);
    buffer_free(&findings);
}

void report_json(const Study *study, Buffer *out) {
    emit_object(out, NULL);
    emit_text(out, "game", study->game->word.id);
    emit_integer(out, "level", study->level);
    emit_integer(out, "seed", study->seed);
    emit_list(out, "variants");
    for (int i = 0; i < study->variant_count; i++)
        emit_variant(out, study, &study->variants[i]);
    emit_list_end(out);
    emit_findings(out, study);
    emit_object_end(out);
    buffer_text(out, "\n");
}
