#include "server/features/class_lists/grid.h"

#include <stdlib.h>
#include <sys/param.h>

#include "api/sheet.h"
#include "common/memory.h"

static GridRow begin_row(int number, int length, int filled) {
    size_t room = (size_t)MIN(filled, GRID_MAX_COLUMNS) + 1;
    return (GridRow){number, length, memory_new(room * sizeof(GridCell))};
}

static void add_cell(GridRow *row, int column, const char *text) {
    if (!*text || row->count > GRID_MAX_COLUMNS)
        return;
    row->cells[row->count++] = (GridCell){column, (int)row->texts.size};
    buffer_add(&row->texts, text, strlen(text) + 1);
}

GridRow grid_make_row(int number, const char *const *texts, int length) {
    int filled = 0;
    for (int column = 0; column < length; column++)
        filled += texts[column] && *texts[column];
    GridRow row = begin_row(number, length, filled);
    for (int column = 0; column < length; column++)
        add_cell(&row, column, texts[column] ? texts[column] : "");
    return row;
}

static int count_filled(const SheetRow *row) {
    int filled = 0;
    const char *cell = row->cells.data;
    for (int column = 0; column < row->width; column++, cell = sheet_next_cell(cell))
        filled += *cell != '\0';
    return filled;
}

static void take_row(const SheetRow *row, void *context) {
    Grid *grid = context;
    if (row->count)
        grid->last_row = row->number;
    if (!row->width || grid->surplus_row)
        return;
    if (grid->count == GRID_MAX_ROWS) {
        grid->surplus_row = row->number;
        return;
    }
    GridRow *kept = &grid->rows[grid->count++];
    *kept = begin_row(row->number, row->count, count_filled(row));
    const char *cell = row->cells.data;
    for (int column = 0; column < row->width; column++, cell = sheet_next_cell(cell))
        add_cell(kept, column, cell);
}

Grid grid_from_text(Span text, char delimiter) {
    Grid grid = {memory_new(MIN(text.size + 1, GRID_MAX_ROWS) * sizeof(GridRow))};
    int unclosed_row = sheet_split(text, delimiter, take_row, &grid);
    grid.unclosed_row = unclosed_row;
    return grid;
}

static void free_row(GridRow *row) {
    free(row->cells);
    buffer_free(&row->texts);
}

void grid_free(Grid *grid) {
    for (int i = 0; i < grid->count; i++)
        free_row(&grid->rows[i]);
    free(grid->rows);
    free_row(&grid->keys);
    *grid = (Grid){0};
}

static int compare_columns(const void *column, const void *cell) {
    return *(const int *)column - ((const GridCell *)cell)->column;
}

const char *grid_cell(const GridRow *row, int column) {
    const GridCell *cell = row->count ? bsearch(&column, row->cells, (size_t)row->count,
                                                sizeof(GridCell), compare_columns)
                                      : NULL;
    return cell ? row->texts.data + cell->start : "";
}
