/* The description has the server's problem codes, under their statuses. */
#include <stdlib.h>
#include <string.h>

#include "api/problem.h"
#include "tests/routes/description.h"

TestSuite(problems, .init = description_load, .fini = description_free);

Test(problems, the_schema_lists_exactly_the_servers_codes) {
    json_t *codes =
        member(description(), "components/schemas/Problem/properties/code/x-extensible-enum");
    for (ProblemCode code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++)
        cr_expect(list_has_text(codes, problem_name(code)), "%s is missing", problem_name(code));
    cr_expect_eq(json_array_size(codes), PROBLEM_CODE_COUNT - 1);
}

Test(problems, each_code_has_an_example_with_its_status) {
    json_t *examples = json_object(), *response;
    const char *name;
    json_object_foreach(member(description(), "components/responses"), name, response) {
        json_t *content = json_object_get(member(response, "content"), "application/problem+json");
        json_object_update(examples, member(content, "examples"));
    }
    for (ProblemCode code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++) {
        name = problem_name(code);
        json_t *example = member(examples, name);
        cr_expect_str_eq(member_text(example, "value/code"), name, "%s has no example", name);
        cr_expect_eq(json_integer_value(member(example, "value/status")), problem_status(code),
                     "%s has another status", name);
    }
    cr_expect_eq(json_object_size(examples), PROBLEM_CODE_COUNT - 1);
    json_decref(examples);
}

/* 0 if there is no such code. */
static int status_of(const char *name, size_t size) {
    for (ProblemCode code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++)
        if (strlen(problem_name(code)) == size && memcmp(problem_name(code), name, size) == 0)
            return problem_status(code);
    return 0;
}

/* A refusal's description is its codes, each between backquotes. */
static void check_refusals(const char *method, const char *path, json_t *operation) {
    const char *key;
    json_t *response;
    json_object_foreach(member(operation, "responses"), key, response) {
        long status = strtol(key, NULL, 10);
        if (status < 400)
            continue;
        const char *text = member_text(response, "description");
        do {
            size_t size = strcspn(text, ",");
            cr_assert(size > 2 && status_of(text + 1, size - 2) == status,
                      "%s %s: %.*s is no code of status %ld", method, path, (int)size, text,
                      status);
            text += size + strspn(text + size, ", ");
        } while (*text);
    }
}

Test(problems, operations_list_codes_under_their_statuses) {
    for_each_operation(check_refusals);
}
