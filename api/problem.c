#include "api/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/emit.h"
#include "api/wording.h"

static const struct {
    int status;
    const char *name, *title;
} CODES[PROBLEM_CODE_COUNT] = {
    /* A refusal that nobody explained is our fault, and must not pass for a success. */
    [PROBLEM_NONE] = {500, "internal", "Internal Server Error"},
    PROBLEM_ROWS};

/* RFC 9457: a problem without a `type` has its status's phrase for a title. Only 504 is the status
 * of no code: it stands in for a 503 that a balancer must not repeat. */
const char *problem_title(int status) {
    for (ProblemCode code = 0; code < PROBLEM_CODE_COUNT; code++)
        if (CODES[code].status == status)
            return CODES[code].title;
    return "Gateway Timeout";
}

/* Builds a new problem, since the arguments may point into the one that it replaces. */
__attribute__((format(printf, 3, 0))) static Problem
describe(ProblemCode code, const char *field, const char *format, va_list arguments) {
    Problem problem = {.code = code};
    char detail[sizeof problem.detail + 1] = ""; /* one more, so that a cut is noticed */
    vsnprintf(detail, sizeof detail, format, arguments);
    wording_fit(problem.detail, sizeof problem.detail, detail);
    wording_fit(problem.field, sizeof problem.field, field ? field : "");
    return problem;
}

bool problem_set(Problem *problem, ProblemCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *problem = describe(code, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_field(Problem *problem, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *problem = describe(PROBLEM_INVALID_FIELD, field, format, arguments);
    va_end(arguments);
    return false;
}

int problem_status(ProblemCode code) {
    return CODES[code].status;
}

const char *problem_name(ProblemCode code) {
    return CODES[code].name;
}

void problem_emit(Buffer *out, const Problem *problem, int status) {
    emit_integer(out, "status", status);
    emit_text(out, "title", problem_title(status));
    emit_text(out, "code", problem_name(problem->code));
    emit_text(out, "detail", problem->detail);
    if (problem->field[0])
        emit_text(out, "field", problem->field);
    if (problem->rule)
        emit_text(out, "rule", problem->rule);
    if (problem->code == PROBLEM_SUSPENDED) {
        emit_text_or_null(out, "reason", problem->reason);
        emit_text_or_null(out, "contact", problem->contact);
    }
    if (problem->row)
        emit_integer(out, "row", problem->row);
    if (problem->late_ms)
        emit_integer(out, "late_ms", problem->late_ms);
    if (problem->line) {
        emit_integer(out, "line", problem->line);
        emit_integer(out, "column", problem->column);
    }
}
