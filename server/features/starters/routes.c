/* Lists the starters, and hands them out. */
#include <stdio.h>

#include "api/emit.h"
#include "api/wording.h"
#include "db/embedded.h"
#include "server/features/starters/openapi.h"
#include "server/site/calls/answer.h"

extern const EmbeddedFile STARTER_FILES[]; /* see build.cmake */

/* The languages are named as hosts name them. */
static const struct {
    const char *language, *filename;
} STARTERS[] = {
    {"python", "starter.py"}, {"c", "starter.c"},           {"c++", "starter.cpp"},
    {"java", "Starter.java"}, {"javascript", "starter.js"}, {"rust", "starter.rs"},
};

void starters_list(Call *call) {
    Buffer *out = &call->out;
    emit_object(out, NULL);
    emit_list(out, "items");
    for (size_t i = 0; i < sizeof STARTERS / sizeof *STARTERS; i++) {
        emit_object(out, NULL);
        emit_text(out, "language", STARTERS[i].language);
        emit_text(out, "filename", STARTERS[i].filename);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_object_end(out);
    answer_json(call);
}

void starters_download(Call *call) {
    const char *wanted = call->parameters[0];
    const EmbeddedFile *file = STARTER_FILES;
    while (file->name && strcmp(file->name, wanted) != 0)
        file++;
    if (!file->name) {
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "No starter is called %s. GET /v1/starters lists them.",
                    wording_quote(wanted).text);
        answer_problem(call);
        return;
    }
    char disposition[64];
    snprintf(disposition, sizeof disposition, "attachment; filename=%s", file->name);
    Headers headers = headers_new(TYPE_TEXT);
    headers_add(&headers, "Content-Disposition", disposition);
    buffer_add(&call->out, file->bytes, file->size);
    answer_with(call, &headers);
}
