/* Choosing the columns that make a label. The hard heading is "Name" or "Nom": beside a first name
 * it is mostly the last name, but sometimes the whole. Its cells tell which. */
#include "server/features/class_lists/reading.h"
#include "server/features/class_lists/words.h"

Buffer reading_label(const ListReading *reading, const GridRow *row) {
    Buffer label = {0};
    Span whole = reading_cell(reading, row, reading->whole_name);
    buffer_add(&label, whole.bytes, whole.size);
    for (int i = 0; !whole.size && i < reading->name_part_count; i++) {
        Span part = reading_cell(reading, row, reading->name_parts[i]);
        buffer_text(&label, label.size && part.size ? " " : "");
        buffer_add(&label, part.bytes, part.size);
    }
    return label;
}

bool reading_is_name(const ListReading *reading, const ListColumn *column) {
    for (int i = 0; i < reading->name_part_count; i++)
        if (column == reading->name_parts[i])
            return true;
    return column && column == reading->whole_name;
}

static void add_part(ListReading *reading, const ListColumn *column) {
    if (column)
        reading->name_parts[reading->name_part_count++] = column;
}

/* A list is split at its commas, and so is the one heading "Nom, prénom". */
static const ListColumn *find_heading_with_commas(const ListReading *reading) {
    const Overrides *overrides = reading->overrides;
    Buffer heading = {0};
    for (int i = 0; i < overrides->name_column_count; i++)
        buffer_format(&heading, "%s%s", i ? ", " : "", overrides->name_columns[i]);
    const ListColumn *column = reading_find_named(reading, heading.data, "", &(Problem){0});
    buffer_free(&heading);
    return column;
}

static bool take_as_told(ListReading *reading, Problem *problem) {
    const Overrides *overrides = reading->overrides;
    if (overrides->name_column_count == 1 && !strcasecmp(overrides->name_columns[0], "none"))
        return true;
    reading->whole_name = find_heading_with_commas(reading);
    for (int i = 0; !reading->whole_name && i < overrides->name_column_count; i++) {
        const ListColumn *column =
            reading_find_named(reading, overrides->name_columns[i], "name_columns", problem);
        if (!column)
            return false;
        for (int earlier = 0; earlier < i; earlier++)
            if (reading->name_parts[earlier] == column)
                return problem_field(problem, "name_columns",
                                     "\"name_columns\" names column %d twice.", column->place + 1);
        add_part(reading, column);
    }
    return true;
}

/* The filled column of the best kind from `best` to `worst`, or NULL. */
static bool find_best(const ListReading *reading, HeadingKind best, HeadingKind worst,
                      const ListColumn **found, Problem *problem) {
    bool is_good = true;
    *found = NULL;
    for (HeadingKind kind = best; kind <= worst && !*found; kind++)
        is_good = reading_find_only(reading, kind,
                                    "Say which hold the names with name_columns, or delete one.",
                                    found, problem);
    return is_good;
}

/* Of the rows that have both cells. */
static bool holds_for_most(const ListReading *reading, const ListColumn *a, const ListColumn *b,
                           bool (*holds)(const char *a, const char *b)) {
    int balance = 0;
    for (int i = reading->first_below; i < reading->grid.count; i++) {
        const char *in_a = grid_cell(&reading->grid.rows[i], a->place),
                   *in_b = grid_cell(&reading->grid.rows[i], b->place);
        if (*in_a && *in_b)
            balance += holds(in_a, in_b) ? 1 : -1;
    }
    return balance > 0;
}

static void arrange(ListReading *reading, const ListColumn *name, const ListColumn *first,
                    const ListColumn *last) {
    /* Beside "Nom", a "Nom d'usage" is a second last name. One that is given later must not change
     * the label. */
    if (name && name->kind == HEADING_NAME && last && last->kind != HEADING_LAST_NAME)
        last = NULL;
    if (name && first && last && holds_for_most(reading, name, last, cells_are_alike))
        name = NULL;
    /* Beside only one part, the name is the other, unless it holds that part too. */
    const ListColumn *only_part = first && last ? NULL : first ? first : last;
    if (name && only_part && !holds_for_most(reading, name, only_part, cell_has_more_than)) {
        *(first ? &last : &first) = name;
        name = NULL;
    }
    reading->whole_name = name;
    add_part(reading, first);
    add_part(reading, last);
}

static bool has_every_whole_name(const ListReading *reading) {
    for (int i = reading->first_below; i < reading->grid.count; i++) {
        const GridRow *row = &reading->grid.rows[i];
        for (int part = 0; part < reading->name_part_count; part++)
            if (*grid_cell(row, reading->name_parts[part]->place) &&
                !*grid_cell(row, reading->whole_name->place))
                return false;
    }
    return true;
}

/* An empty column of names is taken, so that its rows are refused for having none. So is the only
 * column of a list that is said to have no headings. */
static const ListColumn *find_last_resort(const ListReading *reading) {
    for (int i = 0; i < reading->column_count; i++)
        if (heading_is_of_names(reading->columns[i].kind))
            return &reading->columns[i];
    bool is_bare = !reading->is_json && !reading->headings->count;
    return is_bare && reading->column_count == 1 && !reading->overrides->id_column
               ? reading->columns
               : NULL;
}

bool reading_choose_names(ListReading *reading, Problem *problem) {
    if (reading->overrides->name_column_count)
        return take_as_told(reading, problem);
    const ListColumn *name = NULL, *first = NULL, *last = NULL;
    bool is_good =
        find_best(reading, HEADING_NAME, HEADING_OTHER_NAME, &name, problem) &&
        find_best(reading, HEADING_FIRST_NAME, HEADING_OTHER_FIRST_NAME, &first, problem) &&
        find_best(reading, HEADING_LAST_NAME, HEADING_OTHER_LAST_NAME, &last, problem);
    if (name && name->kind == HEADING_OTHER_NAME && (first || last))
        name = NULL;
    arrange(reading, name || first || last ? name : find_last_resort(reading), first, last);
    if (reading->whole_name && has_every_whole_name(reading))
        reading->name_part_count = 0;
    return is_good;
}
