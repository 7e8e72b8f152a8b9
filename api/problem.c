#include "api/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/emit.h"
#include "api/wording.h"

static const struct {
    int status;
    const char *name;
} CODES[PROBLEM_CODE_COUNT] = {
    /* A refusal that nobody explained is our fault, and must not pass for a success. */
    [PROBLEM_NONE] = {500, "internal"},
    [PROBLEM_MALFORMED_BODY] = {400, "malformed_body"},
    [PROBLEM_UNAUTHORIZED] = {401, "unauthorized"},
    [PROBLEM_NOT_A_PLAYER] = {403, "not_a_player"},
    [PROBLEM_NOT_THE_ORGANISER] = {403, "not_the_organiser"},
    [PROBLEM_NOT_INVITED] = {403, "not_invited"},
    [PROBLEM_FORBIDDEN] = {403, "forbidden"},
    [PROBLEM_DISQUALIFIED] = {403, "disqualified"},
    [PROBLEM_SUSPENDED] = {403, "suspended"},
    [PROBLEM_NOT_FOUND] = {404, "not_found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed"},
    [PROBLEM_NAME_TAKEN] = {409, "name_taken"},
    [PROBLEM_MATCH_FULL] = {409, "match_full"},
    [PROBLEM_NOT_STARTED] = {409, "not_started"},
    [PROBLEM_ALREADY_STARTED] = {409, "already_started"},
    [PROBLEM_NOT_YOUR_TURN] = {409, "not_your_turn"},
    [PROBLEM_STALE_PLY] = {409, "stale_ply"},
    [PROBLEM_MATCH_OVER] = {409, "match_over"},
    [PROBLEM_MATCH_NOT_OVER] = {409, "match_not_over"},
    [PROBLEM_NO_DRAW_OFFER] = {409, "no_draw_offer"},
    [PROBLEM_TOO_FEW_PLAYERS] = {409, "too_few_players"},
    [PROBLEM_TOURNAMENT_OVER] = {409, "tournament_over"},
    [PROBLEM_TOURNAMENT_FULL] = {409, "tournament_full"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large"},
    [PROBLEM_INVALID_FIELD] = {422, "invalid_field"},
    [PROBLEM_ILLEGAL_MOVE] = {422, "illegal_move"},
    [PROBLEM_IDEMPOTENCY_MISMATCH] = {422, "idempotency_mismatch"},
    [PROBLEM_RATE_LIMITED] = {429, "rate_limited"},
    [PROBLEM_HEADERS_TOO_LARGE] = {431, "headers_too_large"},
    [PROBLEM_INTERNAL] = {500, "internal"},
    [PROBLEM_OVERLOADED] = {503, "overloaded"},
    [PROBLEM_STORAGE_UNAVAILABLE] = {503, "storage_unavailable"},
};

/* RFC 9457: a problem without a `type` has its status's phrase for a title. */
static const struct {
    int status;
    const char *phrase;
} TITLES[] = {
    {400, "Bad Request"},         {401, "Unauthorized"},
    {403, "Forbidden"},           {404, "Not Found"},
    {405, "Method Not Allowed"},  {409, "Conflict"},
    {413, "Content Too Large"},   {422, "Unprocessable Content"},
    {429, "Too Many Requests"},   {431, "Request Header Fields Too Large"},
    {503, "Service Unavailable"}, {504, "Gateway Timeout"},
};

const char *problem_title(int status) {
    for (size_t i = 0; i < sizeof TITLES / sizeof *TITLES; i++)
        if (TITLES[i].status == status)
            return TITLES[i].phrase;
    return "Internal Server Error";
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
    if (problem->row)
        emit_integer(out, "row", problem->row);
    if (problem->late_ms)
        emit_integer(out, "late_ms", problem->late_ms);
    if (problem->line) {
        emit_integer(out, "line", problem->line);
        emit_integer(out, "column", problem->column);
    }
}
