/* Finding a file's delimiter and its row of headings, neither of which it declares.
 *
 * The text is split with each delimiter in turn. Under each, the top rows are weighed by how many
 * of their cells are headings that we know. A title or a pupil's row can hold such a word too, as
 * "Bob,Student,No" does, so everyday words weigh less than the rest. */
#include <string.h>

#include "api/sheet.h"
#include "server/features/class_lists/reading.h"
#include "server/features/class_lists/refusal.h"
#include "server/features/class_lists/words.h"

enum { MOST_TITLE_ROWS = 100, MOST_WEIGHED_CELLS = 256 };

static const GridRow EMPTY_ROW;

/* A row that may be the headings. */
typedef struct {
    const GridRow *row;
    int known; /* of its cells, as headings */
    int sure;  /* of those, that can hardly be anything else */
    bool has_names;
    bool has_more_than_logins; /* a title may have the teacher's, as "Email,hale@…" */
} Candidate;

static bool is_named_by(const Overrides *overrides, const char *cell) {
    if (!cell_has_letter(cell)) /* the override is then a column's number */
        return false;
    for (int i = 0; i < overrides->name_column_count; i++)
        if (!strcasecmp(cell, overrides->name_columns[i]))
            return true;
    return overrides->id_column && !strcasecmp(cell, overrides->id_column);
}

static Candidate weigh(const Grid *grid, int index, const Overrides *overrides) {
    const GridRow *row = &grid->rows[index];
    const GridRow *next = index + 1 < grid->count ? row + 1 : &EMPTY_ROW;
    Candidate candidate = {row};
    bool has_first = false, has_last = false;
    for (int i = 0; i < row->count && i < MOST_WEIGHED_CELLS; i++) {
        const char *cell = grid_text(row, i), *below = grid_cell(next, row->cells[i].column);
        Heading heading = heading_of(cell);
        bool is_known = heading_tells_who(heading.kind), is_sure = !heading.is_doubtful;
        if (!is_known && !is_named_by(overrides, cell))
            continue;
        if (!is_sure && !strcmp(cell, below)) /* as "Student" is, in a column of roles */
            continue;
        is_sure = is_sure || (heading_is_of_ids(heading.kind) &&
                              (cell_has_digit(below) || strchr(below, '@')));
        candidate.known++;
        candidate.sure += is_sure;
        candidate.has_names |= heading.kind == HEADING_NAME;
        candidate.has_more_than_logins |=
            heading.kind != HEADING_EMAIL && heading.kind != HEADING_LOGIN;
        has_first = has_first || (!is_sure && heading.kind == HEADING_FIRST_NAME);
        has_last = has_last || (!is_sure && heading.kind == HEADING_LAST_NAME);
    }
    candidate.sure += has_first && has_last; /* "First" and "Last" bear each other out */
    return candidate;
}

static bool heads_every_cell(const GridRow *headings, const GridRow *row) {
    for (int i = 0; i < row->count; i++)
        if (!*grid_cell(headings, row->cells[i].column))
            return false;
    return true;
}

/* As "24 élèves", and nothing else. */
static bool is_a_count(const GridRow *row) {
    return row->count == 1 && cell_has_digit(grid_text(row, 0));
}

/* Where both rows have only everyday words, the later is more likely a pupil's. */
static bool displaces_in_doubt(const Candidate *later, const Candidate *earlier) {
    if (later->known < earlier->known)
        return false;
    if (is_a_count(earlier->row) || (later->has_more_than_logins && !earlier->has_more_than_logins))
        return true;
    /* As "Student,Group" does "Students,". */
    bool follows_a_title = later->has_names && later->row == earlier->row + 1;
    return (later->known > earlier->known || follows_a_title) &&
           !heads_every_cell(earlier->row, later->row);
}

/* Whether the earlier row was only a title. */
static bool displaces(const Candidate *later, const Candidate *earlier) {
    if (!later->known || !earlier->known)
        return later->known;
    if (later->sure != earlier->sure)
        return later->sure > earlier->sure;
    if (!later->sure)
        return displaces_in_doubt(later, earlier);
    return later->known > earlier->known || (earlier->row->count == 1 && later->row->count > 1);
}

/* One way to read the file. */
typedef struct {
    char delimiter;
    Grid grid;
    Candidate headings;
    Candidate displaced; /* the last row that they were preferred to */
    int first_below;
    int fitting_rows, overlong_rows;
} Layout;

static void find_headings(Layout *layout, const Overrides *overrides) {
    const Grid *grid = &layout->grid;
    for (int i = 0; i < grid->count && grid->rows[i].number <= MOST_TITLE_ROWS; i++) {
        Candidate candidate = weigh(grid, i, overrides);
        if (displaces(&candidate, &layout->headings)) {
            layout->displaced = layout->headings;
            layout->headings = candidate;
            layout->first_below = i + 1;
        }
    }
}

static void take_headings_as_told(Layout *layout, const Overrides *overrides) {
    for (int i = 0; i < layout->grid.count; i++) {
        if (layout->grid.rows[i].number == overrides->heading_row) {
            layout->headings = weigh(&layout->grid, i, overrides);
            layout->first_below = i + 1;
        }
    }
}

/* Without headings, any row that the delimiter splits is taken to fit. */
static void measure_rows(Layout *layout) {
    int length = layout->headings.row->length;
    for (int i = layout->first_below; i < layout->grid.count; i++) {
        const GridRow *row = &layout->grid.rows[i];
        layout->fitting_rows += length ? row->length == length : row->length > 1;
        layout->overlong_rows += length && grid_width(row) > length;
    }
}

static Layout try_delimiter(Span text, char delimiter, const Overrides *overrides) {
    Layout layout = {delimiter, grid_from_text(text, delimiter), {&EMPTY_ROW}, {&EMPTY_ROW}};
    if (overrides->has_heading_row)
        take_headings_as_told(&layout, overrides);
    else
        find_headings(&layout, overrides);
    measure_rows(&layout);
    return layout;
}

static bool is_better(const Layout *later, const Layout *earlier) {
    if (later->headings.known != earlier->headings.known)
        return later->headings.known > earlier->headings.known;
    int length = later->headings.row->length;
    if (length != earlier->headings.row->length)
        return length > earlier->headings.row->length;
    /* With one column, a name may hold what is a delimiter elsewhere. */
    if (length == 1)
        return later->overlong_rows < earlier->overlong_rows;
    /* If both fit, as in "Dupont, Léa;4B", a comma is the likelier to be part of a name. */
    return later->fitting_rows && later->fitting_rows >= earlier->fitting_rows;
}

/* Whether the rows that would be passed over as a title look like a table of their own. */
static bool hides_a_table(const Layout *layout) {
    if (!layout->displaced.sure)
        return false;
    int between = (int)(layout->headings.row - layout->displaced.row) - 1;
    return between > (layout->displaced.known > 1 ? 0 : layout->grid.count - layout->first_below);
}

static bool check_layout(const Layout *layout, const Overrides *overrides, Problem *problem) {
    if (layout->grid.unclosed_row)
        return refuse_list(layout->grid.unclosed_row, problem, "open_quote",
                           "A quotation mark is opened here, and never closed.");
    if (overrides->heading_row && !layout->first_below) {
        problem_field(problem, "heading_row",
                      "\"heading_row\" names row %d, but there is nothing in it. Rows count from "
                      "1, as in a spreadsheet, and 0 says that there are no headings.",
                      overrides->heading_row);
        return problem_name_rule(problem, "unknown_row");
    }
    if (!overrides->has_heading_row && !layout->first_below)
        return refuse_list(0, problem, "no_headings",
                           "No row has a heading such as \"Name\", \"First name\", \"Nom\", \"ID\" "
                           "or \"player\". Put one above each column, or give heading_row (0 for "
                           "none) and name_columns. With curl, send the file as --data-binary "
                           "@file.");
    return !hides_a_table(layout) ||
           refuse_list(layout->headings.row->number, problem, "rival_headings",
                       "This row and row %d could both be the headings, so the list is ambiguous. "
                       "Say which with heading_row, and leave out any other table with skip_rows.",
                       layout->displaced.row->number);
}

bool reading_find_layout(ListReading *reading, Span text, char *delimiter, Problem *problem) {
    Layout best = try_delimiter(text, *SHEET_DELIMITERS, reading->overrides);
    for (const char *next = &SHEET_DELIMITERS[1]; *next; next++) {
        Layout other = try_delimiter(text, *next, reading->overrides);
        bool wins = is_better(&other, &best);
        grid_free(wins ? &best.grid : &other.grid);
        best = wins ? other : best;
    }
    *delimiter = best.delimiter;
    reading->grid = best.grid;
    reading->headings = best.headings.row;
    reading->first_below = best.first_below;
    return check_layout(&best, reading->overrides, problem);
}
