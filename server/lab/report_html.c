/* All its words are this program's own or a game's, but for the site's address. */
#include <math.h>

#include "server/lab/findings.h"
#include "server/lab/plots.h"
#include "server/lab/report_variant.h"

extern const EmbeddedFile LAB_STYLES[];

static void add_head(const Study *study, const ReportLook *look, Buffer *out) {
    buffer_format(out,
                  "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                  "<link rel=\"icon\" href=\"data:,\"><title>%s playtest</title>\n<style>\n",
                  study->game->name);
    Buffer own = {0};
    buffer_format(&own, "styles/%s.css", study->game->word.id);
    for (const EmbeddedFile *file = look->page_files; file->name; file++)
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

static void begin_row(const Study *study, const Variant *variant, Figure figure, Buffer *out) {
    buffer_format(out, "<tr class=\"%s\"><th scope=\"row\">%s</th>",
                  variant == &study->variants[study->reference]             ? "reference"
                  : findings_differs_from_reference(study, variant, figure) ? "apart"
                                                                            : "",
                  variant->name);
}

static void add_value(const Study *study, const Variant *variant, Figure figure, Buffer *out) {
    bool differs = findings_differs_from_reference(study, variant, figure);
    buffer_format(out, "<td><%s>%s</%s></td>", differs ? "b class=\"differs\"" : "span",
                  figure_text(variant->figures[figure], FIGURES[figure].unit).text,
                  differs ? "b" : "span");
}

static void add_lengths(const Study *study, Buffer *out) {
    const Variant *variants = study->variants, *end = variants + study->variant_count;
    Axis axis = {UNIT_PLIES};
    for (const Variant *variant = variants; variant < end; variant++)
        axis_cover(&axis, (Estimate){1.25 * variant->figures[FIGURE_P90].value, 0});
    axis_round(&axis);
    buffer_text(out, "<section class=\"card\"><h2>Length</h2><small>In plies, each of which is one "
                     "side's move. The line is the median, and the last bar holds all longer games."
                     "</small><table class=\"lengths\"><tr class=\"axis\"><td></td><td></td>"
                     "<th>Shortest tenth</th><th>Median</th><th>Longest tenth</th></tr>");
    for (const Variant *variant = variants; variant < end; variant++) {
        begin_row(study, variant, FIGURE_MEDIAN, out);
        plot_lengths(out, &axis, variant);
        add_value(study, variant, FIGURE_P10, out);
        add_value(study, variant, FIGURE_MEDIAN, out);
        add_value(study, variant, FIGURE_P90, out);
        buffer_text(out, "</tr>");
    }
    buffer_text(out, "<tr class=\"axis\"><td></td>");
    plot_axis(out, &axis);
    buffer_text(out, "<td></td><td></td><td></td></tr></table></section>\n");
}

static void add_figure(const Study *study, Figure figure, Buffer *out) {
    const Variant *variants = study->variants, *end = variants + study->variant_count;
    double rule = figure == FIGURE_X_SCORE ? 0.5 : variants[study->reference].figures[figure].value;
    if (isnan(rule))
        return;
    Axis axis = {FIGURES[figure].unit, rule, rule};
    for (const Variant *variant = variants; variant < end; variant++)
        axis_cover(&axis, variant->figures[figure]);
    axis_round(&axis);
    buffer_format(out, "<section class=\"card%s\"><h2>%s</h2><small>%s</small><table>",
                  figure == FIGURE_X_SCORE ? " wide" : "", FIGURES[figure].title,
                  FIGURES[figure].meaning);
    for (const Variant *variant = variants; variant < end; variant++) {
        begin_row(study, variant, figure, out);
        plot_interval(out, &axis, variant->figures[figure], rule);
        add_value(study, variant, figure, out);
        buffer_text(out, "</tr>");
    }
    buffer_text(out, "<tr class=\"axis\"><td></td>");
    plot_axis(out, &axis);
    buffer_text(out, "<td></td></tr></table></section>\n");
}

void report_html(const Study *study, const ReportLook *look, Buffer *out) {
    static const Figure PLOTTED[] = {FIGURE_X_SCORE,  FIGURE_LEAD_CHANGES, FIGURE_COMEBACKS,
                                     FIGURE_STRONGER, FIGURE_DRAWS,        FIGURE_AT_LIMIT,
                                     FIGURE_LOOPING};
    add_head(study, look, out);
    buffer_format(out,
                  "<body><main class=\"stack\"><div class=\"title\"><h1>%s playtest</h1><p>The "
                  "computer at level %d played %d games of each variant against itself, from seed "
                  "%d. Margins are at 95%%.",
                  study->game->name, study->level, study->games, study->seed);
    if (study->variant_count > 1)
        buffer_format(out, " A <b class=\"differs\">marked</b> figure clearly differs from: %s.",
                      study->variants[study->reference].name);
    buffer_text(out, "</p></div>\n");
    add_findings(study, out);
    add_lengths(study, out);
    buffer_text(out, "<div class=\"pair\">");
    for (size_t i = 0; i < sizeof PLOTTED / sizeof *PLOTTED; i++)
        add_figure(study, PLOTTED[i], out);
    buffer_text(out, "</div>");
    for (int i = 0; i < study->variant_count; i++)
        report_variant(study, &study->variants[i], look, out);
    buffer_text(out, "</main><footer>Made by morpion lab. The links need a Morpion server that is "
                     "running.</footer></body></html>\n");
}
