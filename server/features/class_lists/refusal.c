#include "server/features/class_lists/refusal.h"

#include <stdarg.h>
#include <stdio.h>

#include "server/features/class_lists/grid.h"

bool class_list_blame(int row, Problem *problem) {
    ProblemCode code = problem->code;
    const char *rule = problem->rule;
    problem_field(problem, "rows", "Row %d: %s", row, problem->detail);
    problem->code = code;
    problem->row = row;
    return problem_name_rule(problem, rule);
}

bool refuse_list(int row, Problem *problem, const char *rule, const char *format, ...) {
    char detail[sizeof problem->detail];
    va_list values;
    va_start(values, format);
    vsnprintf(detail, sizeof detail, format, values);
    va_end(values);
    problem_field(problem, "rows", "%s", detail);
    problem->rule = rule;
    return row ? class_list_blame(row, problem) : false;
}

bool refuse_too_many_columns(int row, Problem *problem) {
    return refuse_list(row, problem, "too_many_columns",
                       "A list has %d columns at most. Delete some that are not needed.",
                       GRID_MAX_COLUMNS);
}
