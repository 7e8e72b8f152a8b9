/* The four columns that a class list is given: what they are called, where they go in its file, and
 * how that file writes a half. */
#ifndef MORPION_SERVER_FEATURES_GRADES_GRADE_COLUMNS_H
#define MORPION_SERVER_FEATURES_GRADES_GRADE_COLUMNS_H

#include "server/features/class_lists/class_list.h"

enum { GRADE_RANK, GRADE_POINTS, GRADE_PLAYED, GRADE_FAILURES, GRADE_COLUMN_COUNT };

typedef struct {
    Buffer headings[GRADE_COLUMN_COUNT];
    int first;      /* the place of the first, from 0 */
    bool are_there; /* the file has them already; or else they are put in at that place */
    bool has_decimal_comma;
} GradeColumns;

/* `prefix` may be NULL. The list has kept its file, unless it is JSON. The columns need
 * grade_columns_free either way. */
bool grade_columns_choose(const ClassList *list, const char *prefix, GradeColumns *columns,
                          Problem *problem);
void grade_columns_free(GradeColumns *columns);

#endif
