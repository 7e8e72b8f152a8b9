/* What a class list is given, as JSON. */
#ifndef MORPION_SERVER_FEATURES_GRADES_REPORT_H
#define MORPION_SERVER_FEATURES_GRADES_REPORT_H

#include "server/features/grades/grade_columns.h"
#include "server/features/grades/grading.h"

/* The members of the answer, but for how the list was read. */
void report_emit(Buffer *out, const Grading *grading, const GradeColumns *columns);

#endif
