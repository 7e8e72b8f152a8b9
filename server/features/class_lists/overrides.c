#include "server/features/class_lists/overrides.h"

#include <stdlib.h>
#include <sys/param.h>

#include "api/fields.h"
#include "api/wording.h"
#include "common/memory.h"

/* Moves past the number and any spaces. 0 if there is none, or it is longer than any row's. */
static int read_row_number(const char **text) {
    enum { MOST_DIGITS = 7 };
    *text += strspn(*text, " ");
    size_t digits = strspn(*text, "0123456789");
    int number = digits && digits <= MOST_DIGITS ? (int)strtol(*text, NULL, 10) : 0;
    *text += digits + strspn(*text + digits, " ");
    return number;
}

/* As "7" or "7-9". */
static bool read_range(const char *text, RowRange *range) {
    range->first = range->last = read_row_number(&text);
    if (*text == '-') {
        text++;
        range->last = read_row_number(&text);
    }
    return !*text && range->first > 0 && range->first <= range->last;
}

static bool read_rows(const json_t *query, const char *name, RowSet *set, Problem *problem) {
    size_t count = field_list_size(query, name);
    set->ranges = memory_new((count + 1) * sizeof(RowRange));
    for (size_t i = 0; i < count; i++) {
        const char *item = field_list_item(query, name, i);
        if (!read_range(item, &set->ranges[set->count++]))
            return problem_field(problem, name,
                                 "\"%s\" takes rows as a spreadsheet numbers them, from 1, such as "
                                 "3,7-9. %s is neither a row nor a range.",
                                 name, wording_quote(item).text);
    }
    return true;
}

static bool check_no_row_is_in_both(const RowSet *skip, const RowSet *keep, Problem *problem) {
    for (int i = 0; i < skip->count; i++) {
        for (int j = 0; j < keep->count; j++) {
            int first = MAX(skip->ranges[i].first, keep->ranges[j].first);
            if (first <= MIN(skip->ranges[i].last, keep->ranges[j].last))
                return problem_field(problem, "keep_rows",
                                     "Row %d is in both \"skip_rows\" and \"keep_rows\". Take it "
                                     "out of one.",
                                     first);
        }
    }
    return true;
}

bool overrides_read(const json_t *query, Overrides *overrides, Problem *problem) {
    const char *id_column = field_text(query, "id_column");
    *overrides = (Overrides){.has_heading_row = field_given(query, "heading_row"),
                             .heading_row = (int)field_integer(query, "heading_row", 0),
                             .name_column_count = (int)field_list_size(query, "name_columns"),
                             .id_column = id_column && *id_column ? id_column : NULL};
    for (int i = 0; i < overrides->name_column_count; i++)
        overrides->name_columns[i] = field_list_item(query, "name_columns", (size_t)i);
    return read_rows(query, "skip_rows", &overrides->skip_rows, problem) &&
           read_rows(query, "keep_rows", &overrides->keep_rows, problem) &&
           check_no_row_is_in_both(&overrides->skip_rows, &overrides->keep_rows, problem);
}

void overrides_free(Overrides *overrides) {
    free(overrides->skip_rows.ranges);
    free(overrides->keep_rows.ranges);
    *overrides = (Overrides){0};
}

static bool check_set(const RowSet *set, const char *name, int last_row, Problem *problem) {
    for (int i = 0; i < set->count; i++) {
        if (set->ranges[i].first > last_row) {
            problem_field(problem, name, "\"%s\" names row %d, but the list ends at row %d.", name,
                          set->ranges[i].first, last_row);
            return problem_name_rule(problem, "unknown_row");
        }
    }
    return true;
}

bool overrides_check_rows(const Overrides *overrides, int last_row, Problem *problem) {
    return check_set(&overrides->skip_rows, "skip_rows", last_row, problem) &&
           check_set(&overrides->keep_rows, "keep_rows", last_row, problem);
}

bool row_set_has(const RowSet *set, int row) {
    for (int i = 0; i < set->count; i++)
        if (row >= set->ranges[i].first && row <= set->ranges[i].last)
            return true;
    return false;
}
