#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "api/emit.h"
#include "api/fields.h"
#include "common/memory.h"

static const char *const SIDES[] = {"x", "o", "random", NULL};
static const Field CLOCK[] = {{"initial_ms", FIELD_INTEGER, 100, 100000, .required = true}, {0}};
static const Field EVERY_KIND[] = {
    {"name", FIELD_TEXT, 1, 32},
    {"password", FIELD_SECRET, 1, 16},
    {"ply", FIELD_INTEGER, 0, 1000},
    {"rated", FIELD_BOOL},
    {"side", FIELD_CHOICE, .choices = SIDES, .nullable = true},
    {"since", FIELD_TIME},
    {"game", FIELD_GAME},
    {"moves", FIELD_LIST, .max = 4},
    {"clock", FIELD_GROUP, .members = CLOCK},
    {"options", FIELD_OPTIONS},
    {"until", FIELD_END},
    {"clocks", FIELD_GROUPS, .max = 4, .members = CLOCK},
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(memory_new(size + 1), data, size);
    fuzz_one(text, size);
    free(text);
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

void check_refusal(const Problem *problem) {
    check(problem->code && problem_status(problem->code) / 100 == 4 && *problem->detail);
    Buffer out = {0};
    emit_object(&out, NULL);
    problem_emit(&out, problem, problem_status(problem->code));
    emit_object_end(&out);
    json_t *document = json_loadb(out.data, out.size, JSON_REJECT_DUPLICATES, NULL);
    check(document);
    json_decref(document);
    buffer_free(&out);
}

/* What handlers rely on without looking again. */
static void check_accepted(const json_t *object) {
    int64_t ply = field_integer(object, "ply", 0);
    check(ply >= 0 && ply <= 1000);
    check(!field_given(object, "game") || field_game(object, "game"));
    check(!field_given(object, "name") || *field_text(object, "name"));
    check(!field_text(object, "side") || field_choice(object, "side", SIDES) >= 0);
    check(!field_given(object, "clock") ||
          field_integer(json_object_get(object, "clock"), "initial_ms", 0) >= 100);
    check(field_list_size(object, "moves") <= 4);
    for (size_t i = 0; i < field_list_size(object, "moves"); i++)
        check(field_list_item(object, "moves", i));
}

void check_fields(json_t *object, Problem *problem) {
    if (object && fields_check(EVERY_KIND, object, problem))
        check_accepted(object);
    else
        check_refusal(problem);
    json_decref(object);
}
