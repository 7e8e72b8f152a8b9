#include "server/lab/report_variant.h"

#include "rules/options.h"
#include "server/lab/findings.h"
#include "server/lab/plots.h"

typedef struct {
    const Study *study;
    const Variant *variant;
    const char *site;
    Buffer *out;
} Sheet;

static void add_replacing(Buffer *out, const char *text, char from, const char *to) {
    for (; *text; text++)
        buffer_add(out, *text == from ? to : text, *text == from ? strlen(to) : 1);
}

static void add_option(Buffer *out, const GameOption *option, const GameOptions *options) {
    const int16_t *slots = &options->slots[option->slot];
    if (option->kind == OPTION_NUMBER)
        buffer_format(out, "%s=%d&amp;", option->name, *slots);
    if (option->kind == OPTION_CHOICE)
        buffer_format(out, "%s=%s&amp;", option->name, option->words[*slots].id);
    for (int i = 0; option->kind == OPTION_SHUFFLE && i < option->word_count; i++)
        buffer_format(out, "%s%s%s%s", i ? "" : option->name, i ? "," : "=",
                      option->words[slots[i]].id, i + 1 < option->word_count ? "" : "&amp;");
    for (int key = 0; key < option->key_count; key++)
        if (options_mapped(option, options, key) != key)
            buffer_format(out, "%s.%s=%s&amp;", option->name, option->words[key].id,
                          option->words[options_mapped(option, options, key)].id);
}

static void add_link(const Sheet *sheet, const char *label, const GameOptions *options,
                     const char *moves, int ply) {
    const Game *game = sheet->study->game;
    Buffer *out = sheet->out;
    buffer_text(out, "<a href=\"");
    add_replacing(out, sheet->site, '&', "&amp;");
    buffer_format(out, "%s#/board/%s?", strrchr(sheet->site, '/')[1] ? "/" : "", game->word.id);
    for (int i = 0; i < game->option_count; i++)
        if (!options_is_default(&game->options[i], options))
            add_option(out, &game->options[i], options);
    buffer_text(out, *moves ? "moves=" : "");
    add_replacing(out, moves, ' ', ",");
    buffer_format(out, "%sply=%d\">%s</a>", *moves ? "&amp;" : "", ply, label);
}

static void add_piece_plot(const Sheet *sheet, const GameOption *words, bool is_net) {
    const PieceFigures *pieces = sheet->variant->pieces;
    Buffer *out = sheet->out;
    Axis axis = {UNIT_RATE};
    for (int i = 0; i < words->word_count; i++)
        axis_cover(&axis, is_net ? pieces[i].net : pieces[i].landings);
    axis_round(&axis);
    buffer_format(out, "<div><h3>%s</h3><small>%s</small><table>",
                  is_net ? "Points that follow" : "Landings",
                  is_net ? "The mover's, less the other side's on that ply and in reply."
                         : "In a game, face up and in effect, and not in a repeated position.");
    for (int i = 0; i < words->word_count; i++) {
        Estimate estimate = is_net ? pieces[i].net : pieces[i].landings;
        buffer_format(out, "<tr class=\"tile tile-%s\"><th scope=\"row\">%s</th>",
                      words->words[i].id, words->words[i].id);
        plot_bar(out, &axis, estimate);
        buffer_format(out, "<td>%s</td></tr>", figure_text(estimate, UNIT_RATE).text);
    }
    buffer_text(out, "<tr class=\"axis\"><td></td>");
    plot_axis(out, &axis);
    buffer_text(out, "<td></td></tr></table></div>");
}

static void add_layout(const Sheet *sheet, const Lopsided *layout) {
    const GameOption *shuffle = options_find_kind(sheet->study->game, OPTION_SHUFFLE);
    Buffer *out = sheet->out;
    buffer_text(out, "<li><ol class=\"squares\">");
    for (int i = 0; i < shuffle->word_count; i++) {
        const char *id = shuffle->words[layout->options.slots[shuffle->slot + i]].id;
        buffer_format(out, "<li class=\"tile tile-%s\">%s</li>", id, id);
    }
    Side side = findings_favoured_by(sheet->study, layout);
    buffer_format(
        out,
        "</ol><p><b class=\"%s\">%s</b></p><p><small>The first player scored %s at first, "
        "and <b>%s</b> with fresh seeds.</small></p>",
        side == SIDE_NONE ? "" : "differs",
        side == SIDE_NONE ? "Not confirmed"
        : side == SIDE_X  ? "Favours the first player"
                          : "Favours the second player",
        figure_text(layout->first, UNIT_SHARE).text, figure_text(layout->again, UNIT_SHARE).text);
    add_link(sheet, "Try this layout", &layout->options, "", 0);
    buffer_text(out, "</li>");
}

static void add_layouts(const Sheet *sheet) {
    const Variant *variant = sheet->variant;
    if (!variant->lopsided_count)
        return;
    buffer_format(sheet->out, "<div><h3>The most lopsided of %d layouts</h3><ul class=\"layouts\">",
                  variant->layouts);
    for (int i = 0; i < variant->lopsided_count; i++)
        add_layout(sheet, &variant->lopsided[i]);
    buffer_text(sheet->out, "</ul></div>");
}

/* Ends the item that has its title already. */
static void add_game(const Sheet *sheet, const Example *example, int ply) {
    Buffer *out = sheet->out;
    Side winner = example->result.winner;
    buffer_format(out, " %s after %d plies (",
                  winner == SIDE_NONE ? "Drawn"
                  : winner == SIDE_X  ? "X won"
                                      : "O won",
                  example->plies);
    add_replacing(out, example->result.reason, '_', " ");
    buffer_text(out, "). ");
    add_link(sheet, "Open on the free board", &example->options, example->moves, ply);
    buffer_format(out, "<details><summary>Moves</summary><code>%s</code></details></li>",
                  example->moves);
}

static void add_games(const Sheet *sheet) {
    static const char *const TITLES[EXAMPLE_COUNT] = {"Of median length.", "The longest.",
                                                      "The greatest comeback."};
    const Variant *variant = sheet->variant;
    Buffer *out = sheet->out;
    buffer_text(out, "<div class=\"pair\"><div><h3>Example games</h3><ul class=\"games\">");
    for (int i = 0; i < EXAMPLE_COUNT; i++) {
        if (!variant->examples[i].moves)
            continue;
        buffer_format(out, "<li><b>%s</b>", TITLES[i]);
        if (i == EXAMPLE_COMEBACK)
            buffer_format(out, " From %d behind,", variant->examples[i].deficit);
        add_game(sheet, &variant->examples[i], 0);
    }
    buffer_text(out, "</ul></div><div><h3>Loops</h3><ul class=\"games\">");
    for (const LoopKind *kind = variant->loops; kind < variant->loops + variant->loop_count;
         kind++) {
        buffer_format(out, "<li><b>%s.</b> In %s of games, and %d reached a limit. The longest:",
                      kind->name, figure_text(kind->share, UNIT_SHARE).text, kind->at_limit);
        add_game(sheet, &kind->example, kind->loop.from_ply);
    }
    buffer_text(out, variant->loop_count ? "" : "<li>No position came three times.</li>");
    buffer_text(out, "</ul></div></div>");
}

void report_variant(const Study *study, const Variant *variant, const ReportLook *look,
                    Buffer *out) {
    Sheet sheet = {study, variant, look->site, out};
    buffer_format(
        out, "<details class=\"card\"%s><summary><h2>%s</h2></summary><div class=\"stack\"><p>",
        variant == &study->variants[study->reference] ? " open" : "", variant->name);
    add_link(&sheet, "Play it on the free board", &variant->options, "", 0);
    buffer_text(out, "</p>");
    if (study_pieces(study)) {
        buffer_text(out, "<div class=\"pair\">");
        add_piece_plot(&sheet, study_pieces(study), false);
        add_piece_plot(&sheet, study_pieces(study), true);
        buffer_text(out, "</div>");
    }
    add_layouts(&sheet);
    add_games(&sheet);
    buffer_text(out, "</div></details>\n");
}
