/* Why a request is refused. Code that never sees HTTP or JSON fills these in too.
 *
 * The codes are generated from the examples of refusals in openapi.json: `not_found` there is
 * PROBLEM_NOT_FOUND here. */
#ifndef MORPION_API_PROBLEM_H
#define MORPION_API_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

#include "api/problem_codes.h"
#include "common/buffer.h"

typedef struct {
    ProblemCode code;
    int line, column;  /* of a malformed body, from 1; else 0 */
    int row;           /* of a class list, from 1; else 0 */
    int64_t late_ms;   /* of a move that came after its flag; else 0 */
    int retry_after_s; /* 0 leaves it to the status */
    const char *rule;  /* a static name for what exactly was broken, or NULL */
    char field[96];    /* of an invalid field, dotted; else "" */
    char detail[400];  /* what was wrong, and what would be right */
    /* For a suspended player: why, and whom to ask. Either may be "". */
    char reason[801], contact[801];
} Problem;

/* Both overwrite the whole problem and return false, for `return problem_set(...)`. */
__attribute__((format(printf, 3, 4))) bool problem_set(Problem *problem, ProblemCode code,
                                                       const char *format, ...);
__attribute__((format(printf, 3, 4))) bool problem_field(Problem *problem, const char *field,
                                                         const char *format, ...);

/* Names the rule of the problem that is set, so that a client can put it in its own words. Returns
 * false. */
static inline bool problem_name_rule(Problem *problem, const char *rule) {
    problem->rule = rule;
    return false;
}

int problem_status(ProblemCode code);
const char *problem_title(int status);
const char *problem_name(ProblemCode code); /* as "not_found" */

/* Writes the members of the RFC 9457 document, into an object that the caller opens and closes. */
void problem_emit(Buffer *out, const Problem *problem, int status);

#endif
