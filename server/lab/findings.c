#include "server/lab/findings.h"

#include <math.h>

#include "rules/options.h"
#include "server/lab/figures.h"
#include "server/programs/seen.h"

enum { STALLED_LENGTHS = 5 }; /* a game that loops for so many median games has stalled */

static const Estimate FAIR = {0.5, 0};

static const char *name_player(Side side) {
    return side == SIDE_X ? "first" : "second";
}

static Side favoured(Estimate x_score, int comparisons) {
    if (!estimates_differ(x_score, FAIR, comparisons))
        return SIDE_NONE;
    return x_score.value > FAIR.value ? SIDE_X : SIDE_O;
}

bool findings_differs_from_reference(const Study *study, const Variant *variant, Figure figure) {
    int compared = 0;
    for (Figure other = 0; other < FIGURE_COUNT; other++)
        compared += FIGURES[other].if_lower != NULL;
    return variant != study->reference && FIGURES[figure].if_lower &&
           estimates_differ(variant->figures[figure], study->reference->figures[figure],
                            compared * (study->variant_count - 1));
}

Side findings_favoured_by(const Study *study, const Lopsided *layout) {
    int replayed = 0;
    for (int i = 0; i < study->variant_count; i++)
        replayed += study->variants[i].lopsided_count;
    Side side = favoured(layout->again, replayed);
    return (side == SIDE_X) == (layout->first.value > FAIR.value) ? side : SIDE_NONE;
}

void findings_name_layout(const Study *study, const GameOptions *options, Buffer *out) {
    const GameOption *shuffle = options_find_kind(study->game, OPTION_SHUFFLE);
    int width = (int)ceil(sqrt(shuffle->word_count));
    for (int i = 0; i < shuffle->word_count; i++) {
        const char *separator = i % width ? ", " : " / ";
        buffer_format(out, "%s%s", i ? separator : "",
                      shuffle->words[options->slots[shuffle->slot + i]].id);
    }
}

static void begin_with(const Variant *variant, Buffer *out) {
    buffer_format(out, "%s %s, ", strcmp(variant->name, "printed game") ? "With" : "In the",
                  variant->name);
}

static void tell_fairness(const Study *study, const Variant *variant, Buffer *out) {
    Estimate score = variant->figures[FIGURE_X_SCORE];
    Side side = favoured(score, study->variant_count);
    if (side == SIDE_NONE && variant != study->reference)
        return;
    begin_with(variant, out);
    if (side == SIDE_NONE)
        buffer_text(out, "neither player is clearly favoured");
    else
        buffer_format(out, "the %s player is favoured", name_player(side));
    buffer_format(out, ": the first scores %s.\n", figure_text(score, UNIT_SHARE).text);
}

static void tell_length(const Variant *variant, Buffer *out) {
    const Estimate *figures = variant->figures;
    buffer_format(out, "Its median game lasts %s plies, and eight in ten last from %.0f to %.0f.\n",
                  figure_text(figures[FIGURE_MEDIAN], UNIT_PLIES).text, figures[FIGURE_P10].value,
                  figures[FIGURE_P90].value);
}

static void tell_pieces(const Study *study, const Variant *variant, Buffer *out) {
    const GameOption *words = study_pieces(study);
    const Estimate(*pieces)[PIECE_FIGURE_COUNT] = variant->pieces;
    int best = 0, worst = 0, count = words ? words->word_count : 0;
    for (int i = 1; i < count; i++) {
        best = pieces[i][PIECE_NET].value > pieces[best][PIECE_NET].value ? i : best;
        worst = pieces[i][PIECE_NET].value < pieces[worst][PIECE_NET].value ? i : worst;
    }
    if (count && estimates_differ(pieces[best][PIECE_NET], pieces[worst][PIECE_NET],
                                  count * (count - 1) / 2))
        buffer_format(
            out, "After the reply, a landing on %s has gained %s points, and one on %s %s.\n",
            words->words[best].id, figure_text(pieces[best][PIECE_NET], UNIT_RATE).text,
            words->words[worst].id, figure_text(pieces[worst][PIECE_NET], UNIT_RATE).text);
}

static bool tell_differences(const Study *study, const Variant *variant, Buffer *out) {
    int told = 0;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (!findings_differs_from_reference(study, variant, figure))
            continue;
        const FigureWords *words = &FIGURES[figure];
        double value = variant->figures[figure].value;
        double usual = study->reference->figures[figure].value;
        if (told++)
            buffer_text(out, "; ");
        else
            begin_with(variant, out);
        buffer_format(
            out, "%s (%s%s against %s)", value < usual ? words->if_lower : words->if_higher,
            figure_value(value, words->unit).text, words->unit == UNIT_PLIES ? " plies" : "",
            figure_value(usual, words->unit).text);
    }
    buffer_text(out, told ? ".\n" : "");
    return told;
}

static void tell_comparison(const Study *study, Buffer *out) {
    Buffer alike = {0};
    for (int i = 0; i < study->variant_count; i++) {
        if (&study->variants[i] == study->reference)
            continue;
        if (!tell_differences(study, &study->variants[i], out))
            buffer_format(&alike, "%s%s", alike.size ? "; " : "", study->variants[i].name);
        tell_fairness(study, &study->variants[i], out);
    }
    if (alike.size)
        buffer_format(out, "Nothing differs beyond the margins for: %s.\n", alike.data);
    buffer_free(&alike);
}

static bool can_stall(const Variant *variant) {
    const LoopKind *kind = variant->loops;
    return variant->loop_count &&
           (kind->at_limit ||
            kind->example.plies > STALLED_LENGTHS * variant->figures[FIGURE_MEDIAN].value);
}

/* The reference's loop if it has one, or else the first that there is, and who shares its fate. */
static void tell_stalling(const Study *study, Buffer *out) {
    const Variant *told = NULL;
    Buffer others = {0};
    for (int i = 0; i < study->variant_count; i++) {
        const Variant *variant =
            &study->variants[(study->reference - study->variants + i) % study->variant_count];
        if (can_stall(variant) && told)
            buffer_format(&others, "%s%s", others.size ? "; " : "", variant->name);
        else if (can_stall(variant))
            told = variant;
    }
    if (!told)
        return;
    begin_with(told, out);
    const LoopKind *kind = told->loops;
    buffer_format(out, "play can stall: %s, in %d of %d games, the longest for %d plies.\n",
                  kind->name, kind->games, study->games, kind->example.plies);
    if (others.size)
        buffer_format(out, "Play also stalled for: %s.\n", others.data);
    buffer_free(&others);
}

static void tell_layouts(const Study *study, const Variant *variant, Buffer *out) {
    int told = 0;
    for (int i = 0; i < variant->lopsided_count; i++) {
        const Lopsided *layout = &variant->lopsided[i];
        Side side = findings_favoured_by(study, layout);
        if (side == SIDE_NONE)
            continue;
        told++;
        begin_with(variant, out);
        buffer_text(out, "the layout ");
        findings_name_layout(study, &layout->options, out);
        buffer_format(out, " favours the %s player: with fresh seeds, the first scores %s.\n",
                      name_player(side), figure_text(layout->again, UNIT_SHARE).text);
    }
    if (told || !variant->lopsided_count || variant != study->reference)
        return;
    begin_with(variant, out);
    buffer_format(out, "none of the %d layouts tried stayed lopsided with fresh seeds.\n",
                  variant->layouts);
}

static void tell_repeats(const Study *study, const Variant *variant, Buffer *out) {
    if (!seen_too_often(variant->distinct_games, study->games))
        return;
    begin_with(variant, out);
    buffer_format(out, "only %d of %d games are distinct, and margins rest on those.\n",
                  variant->distinct_games, study->games);
}

void findings_write(const Study *study, Buffer *out) {
    tell_fairness(study, study->reference, out);
    tell_length(study->reference, out);
    tell_pieces(study, study->reference, out);
    tell_comparison(study, out);
    tell_stalling(study, out);
    for (int i = 0; i < study->variant_count; i++) {
        tell_layouts(study, &study->variants[i], out);
        tell_repeats(study, &study->variants[i], out);
    }
}
