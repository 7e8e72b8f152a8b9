/* Plots as rows of a table. Each row's drawing is an SVG in percentages of its width, so that a
 * plot fits any screen while its text keeps its size. */
#ifndef MORPION_SERVER_LAB_PLOTS_H
#define MORPION_SERVER_LAB_PLOTS_H

#include "server/lab/figures.h"

typedef struct {
    Unit unit;
    double low, high, step;
} Axis;

/* Start with `{unit, INFINITY, -INFINITY}`, cover everything, then round. */
void axis_cover(Axis *axis, Estimate estimate);
void axis_round(Axis *axis);

/* The last row, with the axis's numbers and so many empty cells; the table's end; and `after`. */
void plot_end_table(Buffer *out, const Axis *axis, int empty_cells, const char *after);

/* Each of the rest writes one cell. */
/* A dot with its margin. `rule` is where a line runs through all rows, or NAN. */
void plot_interval(Buffer *out, const Axis *axis, Estimate estimate, double rule);
/* A bar from 0, with its margin. */
void plot_bar(Buffer *out, const Axis *axis, Estimate estimate);
/* A histogram, in which the games beyond the axis count in the last bar. */
void plot_lengths(Buffer *out, const Axis *axis, const Variant *variant);

#endif
