/* The cells of a class list that hold something. Empty rows and cells take no memory, so a grid is
 * never much larger than its text. Columns count from 0. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_GRID_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_GRID_H

#include <jansson.h>

#include "api/problem.h"
#include "api/unicode.h"

/* Of those that hold something. So an answer can name every one that it leaves out. */
enum { GRID_MAX_ROWS = 5120, GRID_MAX_COLUMNS = 1024 };

typedef struct {
    int column;
    int start; /* in its row's texts */
} GridCell;

/* All zeroes is an empty row. */
typedef struct {
    int number; /* from 1, as a spreadsheet shows it */
    int length; /* in cells, with the empty ones */
    GridCell *cells;
    int count;    /* of `cells`, which are in order. It stops one beyond GRID_MAX_COLUMNS */
    Buffer texts; /* one after another, each with its NUL */
} GridRow;

typedef struct {
    GridRow *rows;
    int count;
    int last_row;     /* the number of the last, even if its cells are empty */
    int unclosed_row; /* in which a quote is never closed, or 0 */
    int surplus_row;  /* the first for which there was no room, or 0 */
    GridRow keys;     /* of JSON rows, which serve as their headings */
} Grid;

Grid grid_from_text(Span text, char delimiter);
/* From objects, or texts that are names. It needs grid_free either way. */
bool grid_from_json(const json_t *rows, Grid *grid, Problem *problem);
void grid_free(Grid *grid);

/* From the texts of so many columns, of which NULL is empty. */
GridRow grid_make_row(int number, const char *const *texts, int length);

/* "" if it is empty, as is any of column -1. */
const char *grid_cell(const GridRow *row, int column);

/* The text of row->cells[index]. */
static inline const char *grid_text(const GridRow *row, int index) {
    return row->texts.data + row->cells[index].start;
}

/* The length without any empty cells at the end. */
static inline int grid_width(const GridRow *row) {
    return row->count ? row->cells[row->count - 1].column + 1 : 0;
}

#endif
