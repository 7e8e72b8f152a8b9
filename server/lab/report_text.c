#include <math.h>

#include "server/lab/figures.h"
#include "server/lab/findings.h"
#include "server/lab/reports.h"

/* printf pads by bytes, and the sign before a margin has two. */
static void add_cell(Buffer *out, Estimate estimate, Unit unit) {
    buffer_format(out, "%*s", isnan(estimate.value) ? 15 : 16, figure_text(estimate, unit).text);
}

static void add_pieces(const Study *study, const Variant *variant, Buffer *out) {
    const GameOption *words = study_pieces(study);
    if (!words)
        return;
    buffer_format(out, "\n  %-12s", words->name);
    for (PieceFigure figure = 0; figure < PIECE_FIGURE_COUNT; figure++)
        buffer_format(out, "%15s", PIECE_FIGURE_KEYS[figure]);
    for (int i = 0; i < words->word_count; i++) {
        buffer_format(out, "\n  %-12s", words->words[i].id);
        for (PieceFigure figure = 0; figure < PIECE_FIGURE_COUNT; figure++)
            add_cell(out, variant->pieces[i][figure], UNIT_RATE);
    }
    buffer_text(out, "\n");
}

static void add_variant(const Study *study, const Variant *variant, Buffer *out) {
    buffer_format(out, "\n%s\n", variant->name);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        buffer_format(out, "  %-27s", FIGURES[figure].title);
        add_cell(out, variant->figures[figure], FIGURES[figure].unit);
        buffer_text(out, findings_differs_from_reference(study, variant, figure) ? " *\n" : "\n");
    }
    add_pieces(study, variant, out);
    buffer_text(out, variant->loop_count || variant->lopsided_count ? "\n" : "");
    for (const LoopKind *kind = variant->loops; kind < variant->loops + variant->loop_count; kind++)
        buffer_format(out, "  Loop in %s of games, %d of them to a limit: %s\n",
                      figure_text(kind->share, UNIT_SHARE).text, kind->at_limit, kind->name);
    for (int i = 0; i < variant->lopsided_count; i++) {
        const Lopsided *layout = &variant->lopsided[i];
        buffer_text(out, "  Layout ");
        findings_name_layout(study, &layout->options, out);
        buffer_format(out, "\n    The first player scored %s, and with fresh seeds %s\n",
                      figure_text(layout->first, UNIT_SHARE).text,
                      figure_text(layout->again, UNIT_SHARE).text);
    }
}

void report_text(const Study *study, Buffer *out) {
    buffer_format(out, "%s at level %d: %d games a variant, seed %d. Margins are at 95%%.\n",
                  study->game->name, study->level, study->games, study->seed);
    if (study->variant_count > 1)
        buffer_format(out, "A * marks a clear difference from: %s.\n", study->reference->name);
    for (int i = 0; i < study->variant_count; i++)
        add_variant(study, &study->variants[i], out);
    buffer_text(out, "\n");
    findings_write(study, out);
}
