/* A class list's own file, with the figures spliced into it. */
#ifndef MORPION_SERVER_FEATURES_GRADES_GRADED_FILE_H
#define MORPION_SERVER_FEATURES_GRADES_GRADED_FILE_H

#include "server/features/grades/grade_columns.h"
#include "server/features/grades/grading.h"

/* Adds its bytes to `out`, and marks the grades that turn out to be GRADE_KEPT. False sets the
 * problem. */
bool graded_file_write(Buffer *out, Grading *grading, const GradeColumns *columns,
                       Problem *problem);

#endif
