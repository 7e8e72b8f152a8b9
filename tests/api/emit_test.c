#include <math.h>

#include "api/emit.h"
#include "tests/api/check.h"

Test(buffer, keeps_its_text_and_its_nul_as_it_grows) {
    Buffer buffer = {0};
    for (size_t i = 0; i < 5000; i++) {
        buffer_add(&buffer, &"0123456789"[i % 10], 1);
        cr_assert(buffer.capacity > buffer.size && strlen(buffer.data) == i + 1);
    }
    buffer_format(&buffer, "%020000d", 7);
    cr_assert_eq(buffer.size, 25000);
    cr_assert_eq(strncmp(buffer.data + 4995, "56789000", 8), 0);
    cr_assert_str_eq(buffer.data + 24998, "07");
    buffer_free(&buffer);
    cr_assert(!buffer.data && !buffer.size && !buffer.capacity);
}

Test(emit, separates_members_and_items) {
    Buffer out = {0};
    emit_object(&out, NULL);
    emit_list(&out, "a");
    emit_integer(&out, NULL, INT64_MIN);
    emit_integer(&out, NULL, 0);
    emit_integer(&out, NULL, INT64_MAX);
    emit_object(&out, NULL);
    emit_object_end(&out);
    emit_list_end(&out);
    emit_text(&out, "b", "ends in [");
    emit_bool(&out, "c", true);
    emit_name(&out, "d");
    emit_bool(&out, NULL, false);
    emit_object_end(&out);
    check_json(parse_emitted(&out), "{'a': [-9223372036854775808, 0, 9223372036854775807, {}], "
                                    "'b': 'ends in [', 'c': true, 'd': false}");
}

Test(emit, adds_no_comma_in_events_or_between_lines) {
    Buffer out = repeat_text("data: ", "", 0);
    emit_integer(&out, NULL, 1);
    buffer_text(&out, "\n");
    emit_integer(&out, NULL, 2);
    check_text(&out, "data: 1\n2");
}

Test(emit, writes_null_for_what_is_absent) {
    Buffer out = {0};
    emit_text(&out, NULL, NULL);
    emit_text_or_null(&out, NULL, "");
    emit_time(&out, NULL, 0);
    emit_text(&out, NULL, "");
    emit_text_or_null(&out, NULL, "a");
    emit_time(&out, NULL, 1);
    check_text(&out, "null,null,null,\"\",\"a\",\"1970-01-01T00:00:00.001Z\"");
}

Test(emit, rounds_reals_and_drops_trailing_zeroes) {
    static const struct {
        double number;
        int decimals;
        const char *text;
    } cases[] = {
        {1500, 2, "1500"},         {1464.0506, 2, "1464.05"},
        {0.059996, 6, "0.059996"}, {2.5, 3, "2.5"},
        {0.9996, 3, "1"},          {-0.25, 2, "-0.25"},
        {-0.001, 2, "0"},          {7.6, 0, "8"},
        {0.5, 99, "0.5"},          {1e20, 2, "100000000000000000000e0"},
        {NAN, 2, "null"},          {-INFINITY, 2, "null"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Buffer out = {0};
        emit_real(&out, NULL, cases[i].number, cases[i].decimals);
        check_text(&out, cases[i].text);
    }
}

static void check_emitted_text(const char *text, const char *expected) {
    Buffer out = {0};
    emit_text(&out, NULL, text);
    json_t *string = parse_emitted(&out);
    cr_assert_str_eq(json_string_value(string), expected);
    json_decref(string);
}

Test(emit, handles_every_byte_at_every_place_in_a_word) {
    for (int byte = 1; byte < 256; byte++) {
        for (int place = 0; place < 20; place++) {
            char text[] = "aaaaaaaaaaaaaaaaaaaa";
            text[place] = (char)byte;
            Buffer replaced = repeat_text("", "a", place);
            buffer_format(&replaced, "\uFFFD%s", text + place + 1);
            check_emitted_text(text, byte < 0x80 ? text : replaced.data);
            buffer_free(&replaced);
        }
    }
}

Test(emit, replaces_surrogates_overlong_forms_and_cut_characters) {
    check_emitted_text("\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD");
    check_emitted_text("\xC0\x80", "\uFFFD\uFFFD");
    check_emitted_text("\xF4\x90\x80\x80", "\uFFFD\uFFFD\uFFFD\uFFFD");
    check_emitted_text("é\xE2\x82", "é\uFFFD\uFFFD");
}

Test(emit, round_trips_any_text) {
    static const char *const pieces[] = {"a",    "plain run", "\"", "\\", "\n",
                                         "\x01", "\x7F",      "é",  "名", "😀"};
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        Buffer text = random_text(&random, pieces, COUNT(pieces), 20);
        check_emitted_text(text.data, text.data);
        buffer_free(&text);
    }
}
