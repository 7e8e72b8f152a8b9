/* Choosing the column of ids.
 *
 * Pupils are recognised by their ids, so next week's export must give the same column. The choice
 * therefore goes by the order of headings in headings.h, and hardly by the cells: only a column
 * that is wholly empty, or that counts the rows, is passed over. Nor do `skip_rows` and `keep_rows`
 * bear on it. A pupil with an empty cell has no id, and not one from the next column, which would
 * be replaced as soon as the school gave them a number. */
#include <stdlib.h>

#include "server/features/class_lists/reading.h"

/* As "7", "07" or "7."; else -1. An id is padded further, as "007". */
static int small_number_in(Span cell) {
    enum { MOST_DIGITS = 4 };
    size_t digits = strspn(cell.bytes, "0123456789");
    bool is_whole = digits == cell.size || (digits + 1 == cell.size && cell.bytes[digits] == '.');
    if (!digits || digits > MOST_DIGITS || !is_whole || (*cell.bytes == '0' && digits > 2))
        return -1;
    return (int)strtol(cell.bytes, NULL, 10);
}

/* Small numbers from 1. They may have been sorted since, begin again with each group, or have gaps
 * where somebody has left. */
static bool counts_the_rows(const ListReading *reading, const ListColumn *column) {
    int highest = 0;
    bool has_start = false;
    for (int i = reading->first_below; i < reading->grid.count; i++) {
        Span cell = reading_cell(reading, &reading->grid.rows[i], column);
        if (!cell.size || reading->verdicts[i].seems != SKIP_NONE)
            continue;
        int number = small_number_in(cell);
        if (number < 0)
            return false;
        has_start = has_start || number <= 1;
        highest = number > highest ? number : highest;
    }
    return has_start && highest <= 2 * (reading->grid.count - reading->first_below);
}

static bool has_kind(const ListReading *reading, HeadingKind kind) {
    for (int i = 0; i < reading->column_count; i++)
        if (reading->columns[i].kind == kind)
            return true;
    return false;
}

/* Moodle's worksheet has "Participant 101", which is another number in each assignment. */
static bool is_for_one_assignment(const ListReading *reading, const ListColumn *column) {
    const GridRow *first = &reading->grid.rows[reading->first_below];
    return column->kind == HEADING_IDENTIFIER && has_kind(reading, HEADING_ID_NUMBER) &&
           span_starts_with(reading_cell(reading, first, column), "Participant");
}

static bool is_fit(const ListReading *reading, const ListColumn *column) {
    bool is_all_there_is = !reading->whole_name && !reading->name_part_count && !reading->player &&
                           !reading->player_id;
    if (column->kind == HEADING_NUMBER && !is_all_there_is && counts_the_rows(reading, column))
        return false;
    return !is_for_one_assignment(reading, column);
}

bool reading_choose_id(ListReading *reading, Problem *problem) {
    const char *named = reading->overrides->id_column;
    if (named && !strcasecmp(named, "none"))
        return true;
    if (named)
        return (reading->id = reading_find_named(reading, named, "id_column", problem));
    for (HeadingKind kind = HEADING_EXTERNAL_ID; heading_is_of_ids(kind); kind++) {
        const ListColumn *column;
        /* Of two columns of addresses, say, the first will do. */
        bool is_only =
            reading_find_only(reading, kind, "Say which with id_column, or delete one.", &column,
                              heading_is_plain_id(kind) ? problem : &(Problem){0});
        if (!is_only && heading_is_plain_id(kind)) {
            reading->id = column;
            return false;
        }
        if (column && is_fit(reading, column)) {
            reading->id = column;
            break;
        }
    }
    return true;
}
