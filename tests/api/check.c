#include "tests/api/check.h"

json_t *parse_emitted(Buffer *buffer) {
    json_error_t error;
    json_t *value =
        json_loadb(buffer->data, buffer->size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    cr_assert_not_null(value, "%s in %s", error.text, buffer->data);
    buffer_free(buffer);
    return value;
}

json_t *parse_quoted(const char *text) {
    Buffer json = {0};
    for (; *text; text++)
        buffer_add(&json, *text == '\'' ? "\"" : text, 1);
    return parse_emitted(&json);
}

void check_json(json_t *actual, const char *expected) {
    json_t *wanted = parse_quoted(expected);
    cr_assert_not_null(actual, "nothing instead of %s", expected);
    cr_assert(json_equal(actual, wanted), "%s instead of %s", json_dumps(actual, JSON_ENCODE_ANY),
              expected);
    json_decref(wanted);
    json_decref(actual);
}

void check_text(Buffer *buffer, const char *expected) {
    cr_assert_str_eq(buffer->data, expected, "%s instead of %s", buffer->data, expected);
    cr_assert_eq(buffer->size, strlen(expected));
    buffer_free(buffer);
}

void check_detail(const Problem *problem, const char *part) {
    cr_assert_not_null(strstr(problem->detail, part), "<%s> is not in <%s>", part, problem->detail);
}

void check_invalid_field(const Problem *problem, const char *field, const char *part) {
    cr_assert_eq(problem->code, PROBLEM_INVALID_FIELD, "%s", problem->detail);
    cr_assert_str_eq(problem->field, field, "<%s> instead of <%s>", problem->field, field);
    check_detail(problem, part);
}

bool is_utf8(const char *text) {
    json_t *string = json_string(text);
    bool is_valid = string != NULL;
    json_decref(string);
    return is_valid;
}

Buffer random_text(Random *random, const char *const *pieces, size_t piece_count, uint32_t most) {
    Buffer text = repeat_text("", "", 0);
    for (uint32_t left = random_below(random, most + 1); left > 0; left--)
        buffer_text(&text, pieces[random_below(random, (uint32_t)piece_count)]);
    return text;
}

Buffer repeat_text(const char *start, const char *piece, int count) {
    Buffer text = {0};
    buffer_text(&text, start);
    for (int i = 0; i < count; i++)
        buffer_text(&text, piece);
    return text;
}
