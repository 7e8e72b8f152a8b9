/* The report as one page: the findings, a plot of each figure across the variants, and then a part
 * for each variant. Its words are all this program's own or a game's, so only the site's address
 * needs escaping. */
#include <math.h>
#include <stdlib.h>

#include "rules/options.h"
#include "server/lab/findings.h"
#include "server/lab/plots.h"
#include "server/lab/reports.h"
#include "server/programs/board_link.h"

extern const EmbeddedFile LAB_STYLES[];

static void add_head(const Study *study, const EmbeddedFile *page_files, Buffer *out) {
    buffer_format(out,
                  "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                  "<link rel=\"icon\" href=\"data:,\"><title>%s playtest</title>\n<style>\n",
                  study->game->name);
    Buffer own = {0};
    buffer_format(&own, "styles/%s.css", study->game->word.id);
    for (const EmbeddedFile *file = page_files; file->name; file++)
        if (!strcmp(file->name, "styles/base.css") || !strcmp(file->name, own.data))
            buffer_text(out, file->bytes);
    buffer_free(&own);
    buffer_format(out, "%s</style></head>\n", LAB_STYLES->bytes);
}

static void add_findings(const Study *study, Buffer *out) {
    Buffer findings = {0};
    findings_write(study, &findings);
    buffer_text(out, "<section class=\"card\"><h2>Findings</h2><ul class=\"findings\">");
    for (char *rest = findings.data; *rest;)
        buffer_format(out, "<li>%s</li>", strsep(&rest, "\n"));
    buffer_text(out, "</ul></section>\n");
    buffer_free(&findings);
}

static void add_value(const Study *study, const Variant *variant, Figure figure, Buffer *out) {
    bool differs = findings_differs_from_reference(study, variant, figure);
    buffer_format(out, "<td><%s>%s</%s></td>", differs ? "b class=\"differs\"" : "span",
                  figure_text(variant->figures[figure], FIGURES[figure].unit).text,
                  differs ? "b" : "span");
}

/* A row for each variant, and the table's end. The median is shown with the spread of the lengths,
 * and any other figure as a dot, with a line through all rows at `rule`. */
static void add_rows(const Study *study, Figure figure, const Axis *axis, double rule,
                     Buffer *out) {
    for (int i = 0; i < study->variant_count; i++) {
        const Variant *variant = &study->variants[i];
        const char *kind = findings_differs_from_reference(study, variant, figure) ? "apart" : "";
        buffer_format(out, "<tr class=\"%s\"><th scope=\"row\">%s</th>",
                      variant == study->reference ? "reference" : kind, variant->name);
        if (figure == FIGURE_MEDIAN) {
            plot_lengths(out, axis, variant);
            add_value(study, variant, FIGURE_P10, out);
            add_value(study, variant, FIGURE_MEDIAN, out);
            add_value(study, variant, FIGURE_P90, out);
        } else {
            plot_interval(out, axis, variant->figures[figure], rule);
            add_value(study, variant, figure, out);
        }
        buffer_text(out, "</tr>");
    }
    plot_end_table(out, axis, figure == FIGURE_MEDIAN ? 3 : 1, "</section>\n");
}

static void add_lengths(const Study *study, Buffer *out) {
    Axis axis = {UNIT_PLIES};
    for (int i = 0; i < study->variant_count; i++)
        axis_cover(&axis, (Estimate){1.25 * study->variants[i].figures[FIGURE_P90].value, 0});
    axis_round(&axis);
    buffer_text(out, "<section class=\"card\"><h2>Length</h2><small>In plies, each of which is one "
                     "side's move. The line is the median, and the last bar holds all longer games."
                     "</small><table class=\"lengths\"><tr class=\"axis\"><td></td><td></td>"
                     "<th>Shortest tenth</th><th>Median</th><th>Longest tenth</th></tr>");
    add_rows(study, FIGURE_MEDIAN, &axis, NAN, out);
}

static void add_figure(const Study *study, Figure figure, Buffer *out) {
    double rule = figure == FIGURE_X_SCORE ? 0.5 : study->reference->figures[figure].value;
    if (isnan(rule))
        return;
    Axis axis = {FIGURES[figure].unit, rule, rule};
    for (int i = 0; i < study->variant_count; i++)
        axis_cover(&axis, study->variants[i].figures[figure]);
    axis_round(&axis);
    buffer_format(out, "<section class=\"card%s\"><h2>%s</h2><small>%s</small><table>",
                  figure == FIGURE_X_SCORE ? " wide" : "", FIGURES[figure].title,
                  FIGURES[figure].meaning);
    add_rows(study, figure, &axis, rule, out);
}

/* The page, while one variant's part is written. */
typedef struct {
    const Study *study;
    const Variant *variant;
    const char *site;
    Buffer *out;
} Page;

static const char *by_side(Side side, const char *if_x, const char *if_o, const char *if_none) {
    return side == SIDE_NONE ? if_none : side == SIDE_X ? if_x : if_o;
}

static void add_replacing(Buffer *out, const char *text, char from, const char *to) {
    for (; *text; text++)
        buffer_add(out, *text == from ? to : text, *text == from ? strlen(to) : 1);
}

static void add_link(const Page *page, const char *label, const GameOptions *options,
                     const char *moves, int ply) {
    char *url = board_link(page->site, page->study->game, options, moves, ply);
    buffer_text(page->out, "<a href=\"");
    add_replacing(page->out, url, '&', "&amp;");
    buffer_format(page->out, "\">%s</a>", label);
    free(url);
}

static void add_piece_plot(const Page *page, PieceFigure figure) {
    const GameOption *words = study_pieces(page->study);
    bool is_net = figure == PIECE_NET;
    Buffer *out = page->out;
    Axis axis = {UNIT_RATE};
    for (int i = 0; i < words->word_count; i++)
        axis_cover(&axis, page->variant->pieces[i][figure]);
    axis_round(&axis);
    buffer_format(out, "<div><h3>%s</h3><small>%s</small><table>",
                  is_net ? "Points that follow" : "Landings",
                  is_net ? "The mover's, less the other side's on that ply and in reply."
                         : "In a game, face up and in effect, and not in a repeated position.");
    for (int i = 0; i < words->word_count; i++) {
        Estimate estimate = page->variant->pieces[i][figure];
        buffer_format(out, "<tr class=\"tile tile-%s\"><th scope=\"row\">%s</th>",
                      words->words[i].id, words->words[i].id);
        plot_bar(out, &axis, estimate);
        buffer_format(out, "<td>%s</td></tr>", figure_text(estimate, UNIT_RATE).text);
    }
    plot_end_table(out, &axis, 1, "</div>");
}

static void add_layout(const Page *page, const Lopsided *layout) {
    const GameOption *shuffle = options_find_kind(page->study->game, OPTION_SHUFFLE);
    Buffer *out = page->out;
    buffer_text(out, "<li><ol class=\"squares\">");
    for (int i = 0; i < shuffle->word_count; i++) {
        const char *id = shuffle->words[layout->options.slots[shuffle->slot + i]].id;
        buffer_format(out, "<li class=\"tile tile-%s\">%s</li>", id, id);
    }
    Side side = findings_favoured_by(page->study, layout);
    buffer_format(
        out,
        "</ol><p><b class=\"%s\">%s</b></p><p><small>The first player scored %s at first, "
        "and <b>%s</b> with fresh seeds.</small></p>",
        side == SIDE_NONE ? "" : "differs",
        by_side(side, "Favours the first player", "Favours the second player", "Not confirmed"),
        figure_text(layout->first, UNIT_SHARE).text, figure_text(layout->again, UNIT_SHARE).text);
    add_link(page, "Try this layout", &layout->options, "", 0);
    buffer_text(out, "</li>");
}

static void add_layouts(const Page *page) {
    const Variant *variant = page->variant;
    if (!variant->lopsided_count)
        return;
    buffer_format(page->out, "<div><h3>The most lopsided of %d layouts</h3><ul class=\"layouts\">",
                  variant->layouts);
    for (int i = 0; i < variant->lopsided_count; i++)
        add_layout(page, &variant->lopsided[i]);
    buffer_text(page->out, "</ul></div>");
}

/* Ends the item that has its title already. */
static void add_game(const Page *page, const Example *example, int ply) {
    Buffer *out = page->out;
    buffer_format(out, " %s after %d plies (",
                  by_side(example->result.winner, "X won", "O won", "Drawn"), example->plies);
    add_replacing(out, example->result.reason, '_', " ");
    buffer_text(out, "). ");
    add_link(page, "Open on the free board", &example->options, example->moves, ply);
    buffer_format(out, "<details><summary>Moves</summary><code>%s</code></details></li>",
                  example->moves);
}

static void add_games(const Page *page) {
    static const char *const TITLES[EXAMPLE_COUNT] = {"Of median length.", "The longest.",
                                                      "The greatest comeback."};
    const Variant *variant = page->variant;
    Buffer *out = page->out;
    buffer_text(out, "<div class=\"pair\"><div><h3>Example games</h3><ul class=\"games\">");
    for (int i = 0; i < EXAMPLE_COUNT; i++) {
        if (!variant->examples[i]->moves)
            continue;
        buffer_format(out, "<li><b>%s</b>", TITLES[i]);
        if (i == EXAMPLE_COMEBACK)
            buffer_format(out, " From %d behind,", variant->examples[i]->deficit);
        add_game(page, variant->examples[i], 0);
    }
    buffer_text(out, "</ul></div><div><h3>Loops</h3><ul class=\"games\">");
    for (const LoopKind *kind = variant->loops; kind < variant->loops + variant->loop_count;
         kind++) {
        buffer_format(out, "<li><b>%s.</b> In %s of games, and %d reached a limit. The longest:",
                      kind->name, figure_text(kind->share, UNIT_SHARE).text, kind->at_limit);
        add_game(page, &kind->example, kind->loop.from_ply);
    }
    buffer_text(out, variant->loop_count ? "" : "<li>No position came three times.</li>");
    buffer_text(out, "</ul></div></div>");
}

static void add_variant(const Page *page) {
    const Variant *variant = page->variant;
    Buffer *out = page->out;
    buffer_format(
        out, "<details class=\"card\"%s><summary><h2>%s</h2></summary><div class=\"stack\"><p>",
        variant == page->study->reference ? " open" : "", variant->name);
    add_link(page, "Play it on the free board", &variant->options, "", 0);
    buffer_text(out, "</p>");
    if (study_pieces(page->study)) {
        buffer_text(out, "<div class=\"pair\">");
        add_piece_plot(page, PIECE_LANDINGS);
        add_piece_plot(page, PIECE_NET);
        buffer_text(out, "</div>");
    }
    add_layouts(page);
    add_games(page);
    buffer_text(out, "</div></details>\n");
}

void report_html(const Study *study, const EmbeddedFile *page_files, const char *site,
                 Buffer *out) {
    static const Figure PLOTTED[] = {FIGURE_X_SCORE,  FIGURE_LEAD_CHANGES, FIGURE_COMEBACKS,
                                     FIGURE_STRONGER, FIGURE_DRAWS,        FIGURE_AT_LIMIT,
                                     FIGURE_LOOPING};
    add_head(study, page_files, out);
    buffer_format(out,
                  "<body><main class=\"stack\"><div class=\"title\"><h1>%s playtest</h1><p>The "
                  "computer at level %d played %d games of each variant against itself, from seed "
                  "%d. Margins are at 95%%.",
                  study->game->name, study->level, study->games, study->seed);
    if (study->variant_count > 1)
        buffer_format(out, " A <b class=\"differs\">marked</b> figure clearly differs from: %s.",
                      study->reference->name);
    buffer_text(out, "</p></div>\n");
    add_findings(study, out);
    add_lengths(study, out);
    buffer_text(out, "<div class=\"pair\">");
    for (size_t i = 0; i < sizeof PLOTTED / sizeof *PLOTTED; i++)
        add_figure(study, PLOTTED[i], out);
    buffer_text(out, "</div>");
    for (int i = 0; i < study->variant_count; i++)
        add_variant(&(Page){study, &study->variants[i], site, out});
    buffer_text(out, "</main><footer>Made by morpion lab. The links need a Morpion server that is "
                     "running.</footer></body></html>\n");
}
