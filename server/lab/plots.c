#include "server/lab/plots.h"

#include <math.h>

enum { MOST_STEPS = 4, MOST_BINS = 50 };

/* So that small shares do not look large. */
static const double LEAST_SHARE_SPAN = 0.04;

void axis_cover(Axis *axis, Estimate estimate) {
    axis->low = fmin(axis->low, estimate.value - estimate.margin);
    axis->high = fmax(axis->high, estimate.value + estimate.margin);
    if (estimate.value >= 0 && axis->unit == UNIT_SHARE) {
        axis->low = fmax(axis->low, 0);
        axis->high = fmin(axis->high, 1);
    }
}

/* The step is 1, 2 or 5 times a power of ten, and both ends are whole steps. */
void axis_round(Axis *axis) {
    if (axis->low > axis->high)
        axis->low = axis->high = 0;
    double least = axis->unit == UNIT_PLIES ? MOST_STEPS : LEAST_SHARE_SPAN;
    if (axis->unit == UNIT_SHARE && axis->low + least > 1)
        axis->low = 1 - least;
    axis->high = fmax(axis->high, axis->low + least);
    double rough = (axis->high - axis->low) / MOST_STEPS, decade = pow(10, floor(log10(rough)));
    double ratio = rough / decade;
    axis->step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    axis->low = floor(axis->low / axis->step + 1e-9) * axis->step;
    axis->high = ceil(axis->high / axis->step - 1e-9) * axis->step;
}

static double percent_at(const Axis *axis, double value) {
    return 100 * fmin(fmax((value - axis->low) / (axis->high - axis->low), 0), 1);
}

static int count_ticks(const Axis *axis) {
    return (int)lround((axis->high - axis->low) / axis->step) + 1;
}

static double tick_at(const Axis *axis, int tick) {
    return (round(axis->low / axis->step) + tick) * axis->step;
}

static void add_upright(Buffer *out, const char *kind, const Axis *axis, double value) {
    double x = percent_at(axis, value);
    buffer_format(out, "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>", kind, x, x);
}

static void begin_cell(Buffer *out, const Axis *axis) {
    buffer_text(out, "<td class=\"plot\"><svg aria-hidden=\"true\">");
    for (int tick = 0; axis && tick < count_ticks(axis); tick++)
        add_upright(out, "grid", axis, tick_at(axis, tick));
}

static void end_cell(Buffer *out) {
    buffer_text(out, "</svg></td>");
}

void plot_end_table(Buffer *out, const Axis *axis, int empty_cells, const char *after) {
    bool is_share = axis->unit == UNIT_SHARE;
    buffer_text(out, "<tr class=\"axis\"><td></td>");
    begin_cell(out, NULL);
    for (int tick = 0; tick < count_ticks(axis); tick++) {
        double value = tick_at(axis, tick);
        buffer_format(out, "<text x=\"%.2f%%\" y=\"70%%\">%g%s</text>", percent_at(axis, value),
                      is_share ? 100 * value : value, is_share ? "%" : "");
    }
    end_cell(out);
    while (empty_cells--)
        buffer_text(out, "<td></td>");
    buffer_format(out, "</tr></table>%s", after);
}

static void add_margin(Buffer *out, const Axis *axis, Estimate estimate) {
    buffer_format(out,
                  "<line class=\"margin\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"50%%\" y2=\"50%%\"/>",
                  percent_at(axis, estimate.value - estimate.margin),
                  percent_at(axis, estimate.value + estimate.margin));
}

void plot_interval(Buffer *out, const Axis *axis, Estimate estimate, double rule) {
    begin_cell(out, axis);
    if (!isnan(rule))
        add_upright(out, "rule", axis, rule);
    if (!isnan(estimate.value)) {
        add_margin(out, axis, estimate);
        buffer_format(out, "<circle cx=\"%.2f%%\" cy=\"50%%\" r=\"5\"/>",
                      percent_at(axis, estimate.value));
    }
    end_cell(out);
}

static void add_box(Buffer *out, const char *kind, double left, double right, double top,
                    double bottom) {
    buffer_format(
        out, "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%.1f%%\" height=\"%.1f%%\"/>",
        kind, fmin(left, right), fabs(right - left), top, bottom - top);
}

void plot_bar(Buffer *out, const Axis *axis, Estimate estimate) {
    begin_cell(out, axis);
    if (!isnan(estimate.value)) {
        add_box(out, "bar", percent_at(axis, 0), percent_at(axis, estimate.value), 20, 80);
        add_margin(out, axis, estimate);
    }
    end_cell(out);
}

void plot_lengths(Buffer *out, const Axis *axis, const Variant *variant) {
    /* An even width, or the side that wins more often would make a comb. */
    int width = 2 * (int)ceil(axis->high / MOST_BINS / 2), last = (int)ceil(axis->high / width) - 1;
    int bins[MOST_BINS] = {0}, fullest = 1;
    for (int plies = 0; plies <= GAME_MAX_PLIES; plies++) {
        int *bin = &bins[plies / width < last ? plies / width : last];
        *bin += variant->lengths[plies];
        fullest = *bin > fullest ? *bin : fullest;
    }
    begin_cell(out, axis);
    for (int bin = 0; bin <= last; bin++)
        if (bins[bin])
            add_box(out, "bin", percent_at(axis, (double)bin * width),
                    percent_at(axis, (bin + 0.85) * width), 92 - 82.0 * bins[bin] / fullest, 95);
    add_upright(out, "median", axis, variant->figures[FIGURE_MEDIAN].value);
    end_cell(out);
}
