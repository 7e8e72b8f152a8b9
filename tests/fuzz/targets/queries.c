/* A query string, and a segment of a path. */
#include "api/form.h"
#include "api/input.h"
#include "api/unicode.h"
#include "tests/fuzz/fuzz.h"

static void check_escaped(const char *text) {
    Buffer query = {0};
    buffer_text(&query, "q=");
    for (const char *byte = text; *byte; byte++)
        buffer_format(&query, "%%%02x", (unsigned char)*byte);
    char segment[64];
    size_t size = strlen(text);
    bool is_text = unicode_valid_size(text, size) == size;
    bool decoded = form_unescape((Span){query.data + 2, query.size - 2}, ESCAPES_OF_A_PATH, segment,
                                 sizeof segment);
    check(decoded == (is_text && size < sizeof segment));
    check(!decoded || strcmp(segment, text) == 0);
    json_t *object = input_read_query(query.data, &(Problem){0});
    check((object != NULL) == is_text);
    check(!object || !size || strcmp(json_string_value(json_object_get(object, "q")), text) == 0);
    json_decref(object);
    buffer_free(&query);
}

void fuzz_one(char *text, size_t size) {
    Problem problem = {0};
    check_fields(input_read_query(text, &problem), &problem);
    char segment[16];
    if (form_unescape((Span){text, size}, ESCAPES_OF_A_PATH, segment, sizeof segment))
        check(unicode_valid_size(segment, strlen(segment)) == strlen(segment));
    check_escaped(text);
}
