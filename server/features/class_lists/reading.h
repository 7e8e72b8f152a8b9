/* What is found out about a list, and the steps that find it, in their order. class_list.c takes
 * them. A step that fails has still done its best, so that a preview can show the rest. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_READING_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_READING_H

#include "server/features/class_lists/grid.h"
#include "server/features/class_lists/headings.h"
#include "server/features/class_lists/records.h"

/* One that holds something, in the headings or below. */
typedef struct {
    int place;           /* from 0 */
    const char *heading; /* or "" */
    HeadingKind kind;
} ListColumn;

/* What one row of the grid was taken for. */
typedef struct {
    SkipReason seems;       /* before `skip_rows` and `keep_rows` */
    SkipReason why;         /* after them */
    const ClassRow *person; /* NULL if it is skipped, or there was no room */
    const char *rule;       /* that it breaks, or NULL */
} RowVerdict;

struct ListReading {
    const Overrides *overrides;
    bool is_json;

    Grid grid;
    const GridRow *headings; /* an empty row if there are none */
    int first_below;         /* the index of the first of the grid's rows that is below them */

    ListColumn columns[GRID_MAX_COLUMNS];
    int column_count;

    /* Each is NULL if there is none. A label is the whole name, or else its parts joined. */
    const ListColumn *whole_name, *name_parts[MOST_NAME_COLUMNS];
    int name_part_count;
    const ListColumn *id, *player, *player_id;

    RowVerdict *verdicts; /* for each of the grid's rows */
};

/* layout.c: the grid and its headings. */
bool reading_find_layout(ListReading *reading, Span text, char *delimiter, Problem *problem);

/* columns.c: the columns, and which are `player` and `player_id`. */
bool reading_find_columns(ListReading *reading, Problem *problem);

/* names.c */
bool reading_choose_names(ListReading *reading, Problem *problem);

/* other_rows.c: each verdict's `seems` and `why`. */
bool reading_judge_rows(ListReading *reading, Problem *problem);

/* ids.c */
bool reading_choose_id(ListReading *reading, Problem *problem);

/* people.c: the list's `rows` and `skipped`. */
bool reading_take_people(ListReading *reading, ClassList *list, Problem *problem);

/* What the steps share. */

/* For one more person, who is in that row. */
bool class_list_has_room(ClassList *list, int row, Problem *problem);
void class_list_note_skipped(ClassList *list, int row, SkipReason why, const char *text);

/* As it was typed, without what keeps a spreadsheet from changing it. "" if `column` is NULL. */
Span reading_cell(const ListReading *reading, const GridRow *row, const ListColumn *column);

/* Of a row below the headings. It is to be freed. */
Buffer reading_label(const ListReading *reading, const GridRow *row);

bool reading_is_name(const ListReading *reading, const ListColumn *column);

/* Whether some row has a value there, among those below the headings that seem to be people. */
bool reading_is_filled(const ListReading *reading, const ListColumn *column);

/* The first column of this kind that is filled, or NULL. If a second differs from it, that is a
 * problem, whose way out is `advice`. */
bool reading_find_only(const ListReading *reading, HeadingKind kind, const char *advice,
                       const ListColumn **found, Problem *problem);

/* The column that an override names, by its number or its heading; else NULL, and a problem. */
const ListColumn *reading_find_named(const ListReading *reading, const char *name,
                                     const char *override, Problem *problem);

#endif
