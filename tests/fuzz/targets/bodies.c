/* A request's body, as JSON or as a form. */
#include "api/input.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

void fuzz_one(char *text, size_t size) {
    Problem problem = {0};
    json_t *body = input_read_body(text, size, &problem);
    if (body) {
        /* Whatever a form can say, JSON can say too. */
        char *written = json_dumps(body, JSON_COMPACT);
        check(written);
        json_t *again = input_read_body(written, strlen(written), &problem);
        check(json_equal(body, again));
        json_decref(again);
        free(written);
    }
    check_fields(body, &problem);
}
