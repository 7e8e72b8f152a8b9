#include "server/site/service/refusals.h"

#include "api/emit.h"
#include "server/site/calls/answer.h"

static char *in_wire_form(const Problem *problem, const char *further_headers) {
    int status = problem_status(problem->code);
    Buffer body = {0}, answer = {0};
    emit_object(&body, NULL);
    problem_emit(&body, problem, status);
    emit_object_end(&body);
    buffer_format(&answer, "HTTP/1.1 %d %s\r\nConnection: close\r\n%s", status,
                  problem_title(status), further_headers);
    Headers headers = headers_new("application/problem+json");
    for (int i = 0; i < headers.count; i++)
        buffer_format(&answer, "%s: %s\r\n", headers.items[i].name, headers.items[i].value);
    buffer_format(&answer, "Content-Length: %zu\r\n\r\n%s", body.size, body.data);
    buffer_free(&body);
    return answer.data;
}

char *refusal_of_connection(void) {
    Problem problem;
    problem_set(&problem, PROBLEM_OVERLOADED,
                "The server has as many connections as it can hold. Try again shortly.");
    return in_wire_form(&problem, "Retry-After: 1\r\n");
}

char *refusal_of_oversized_head(void) {
    Problem problem;
    problem_set(&problem, PROBLEM_HEADERS_TOO_LARGE,
                "The request's line and headers are over the limit of %d KiB or %d headers. "
                "Morpion uses no cookies, so a browser's for this host may be cleared.",
                HTTP_MAX_HEAD_SIZE / 1024, HTTP_MAX_HEADERS);
    return in_wire_form(&problem, "");
}
