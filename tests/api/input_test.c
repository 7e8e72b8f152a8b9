#include <iconv.h>
#include <stdio.h>

#include "api/charset.h"
#include "api/form.h"
#include "api/input.h"
#include "tests/api/check.h"

static Problem problem;

static json_t *read_body(const char *body) {
    return input_read_body(body, strlen(body), &problem);
}

static void check_malformed(const char *body, int line, int column, const char *part) {
    cr_assert_null(read_body(body), "%s", body);
    cr_assert_eq(problem.code, PROBLEM_MALFORMED_BODY, "%s", problem.detail);
    cr_assert(problem.line == line && problem.column == column, "%s: %s", body, problem.detail);
    check_detail(&problem, part);
}

static void check_bad_key(const char *form, const char *field, const char *part) {
    cr_assert_null(read_body(form), "%s", form);
    check_invalid_field(&problem, field, part);
    cr_assert_null(input_read_query(form, &problem), "%s", form);
    check_invalid_field(&problem, field, part);
}

Test(input, reads_nothing_as_an_empty_object) {
    check_json(input_read_body(NULL, 0, &problem), "{}");
    check_json(read_body(" \r\n\t"), "{}");
    check_json(read_body("\uFEFF"), "{}");
    check_json(input_read_query(NULL, &problem), "{}");
    check_json(input_read_query("&&", &problem), "{}");
}

Test(input, reads_json_after_a_byte_order_mark_and_up_to_its_size) {
    check_json(read_body("\uFEFF\n {\"a\": [1, \"é\"]}\r\n"), "{'a': [1, 'é']}");
    check_json(input_read_body("{}junk", 2, &problem), "{}");
    check_json(input_read_body("a=%41", 4, &problem), "{'a': '%4'}");
}

Test(input, reads_forms) {
    check_json(read_body("\uFEFFmove=e5\r\n"), "{'move': 'e5'}");
    check_json(read_body("c.a=1&&b=&c.d.e=x=y&"), "{'c': {'a': '1', 'd': {'e': 'x=y'}}, 'b': ''}");
    check_json(read_body("n%61me=Zo%c3%AB+%2B%26 é"), "{'name': 'Zoë +& é'}");
    check_json(read_body("a=100%&b=%zz%4&c=%2541"), "{'a': '100%', 'b': '%zz%4', 'c': '%41'}");
    check_json(read_body(".a=1&b.=2"), "{'.a': '1', 'b.': '2'}");
}

Test(input, reads_flags_and_blanks_in_a_query) {
    check_json(input_read_query("open&game=&player=a+b", &problem),
               "{'open': true, 'game': null, 'player': 'a b'}");
}

Test(input, refuses_a_bad_key_by_name) {
    check_bad_key("a=1&a=1", "a", "twice");
    check_bad_key("c.a=&c.a=2", "c.a", "twice");
    check_bad_key("c=1&c.a=2", "c", "both as a value and as a group");
    check_bad_key("c.a=2&c=1", "c", "both as a value and as a group");
    check_bad_key("a=b%00c", "a", "NUL");
    check_bad_key("a%00b=c", "a", "NUL");
    check_bad_key("a=%E9", "a", "UTF-8");
}

Test(input, refuses_what_is_no_object) {
    check_malformed("\n [1]", 2, 2, "a list");
    static const char *const others[] = {"e5", "42", "null",    "\"a=b\"",
                                         "=a", "&",  "<a b=c>", "say a=b"};
    for (size_t i = 0; i < COUNT(others); i++)
        check_malformed(others[i], 1, 1, "neither a JSON object nor a form");
    check_malformed("name=Tom & Jerry", 1, 11, "%26");
    check_malformed("a=1\nb=2", 1, 4, "on one line");
}

Test(input, places_a_fault_in_json) {
    check_malformed("{\n \"éé\": ?}", 2, 8, "not valid JSON");
    check_malformed("\uFEFF{} x", 1, 4, "end of file expected");
    check_malformed("{", 1, 1, "not valid JSON");
    check_malformed("{\"a\":1,\"a\":2}", 1, 10, "duplicate object key near '\"a\"'");
    check_malformed("{\"a\":\"\\u0000\"}", 1, 13, "NUL");
    check_malformed("{\"a\":99999999999999999999}", 1, 25, "too large");
}

Test(input, does_not_quote_a_broken_secret) {
    cr_assert_null(read_body("{\"password\": \"hunter2"));
    cr_assert_null(strstr(problem.detail, "hunter2"), "%s", problem.detail);
}

Test(input, refuses_what_is_not_text) {
    check_malformed("{\"a\":\"\xE9\"}", 1, 7, "not valid UTF-8");
    cr_assert_null(input_read_body("{}\0", 3, &problem));
    check_detail(&problem, "NUL byte (line 1, column 3)");
}

static json_t *read_encoded(const char *encoding, const char *text, size_t dropped) {
    char wide[256], *in = (char *)text, *out = wide;
    size_t in_size = strlen(text), room = sizeof wide;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    cr_assert_eq(iconv(converter, &in, &in_size, &out, &room), 0);
    iconv_close(converter);
    return input_read_body(wide, sizeof wide - room - dropped, &problem);
}

Test(input, reads_utf_16_and_32_in_either_order) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (size_t i = 0; i < COUNT(encodings); i++) {
        check_json(read_encoded(encodings[i], "\uFEFF\r\n{\"a\": \"é李𠀀\"}\r\n", 0),
                   "{'a': 'é李𠀀'}");
        cr_assert_null(read_encoded(encodings[i], "{\"a\": 1}", 0));
        check_detail(&problem, "without a byte-order mark");
        check_json(read_encoded(encodings[i], "\uFEFFa=é\r\n", 0), "{'a': 'é'}");
        cr_assert_null(read_encoded(encodings[i], "\uFEFF{\n \"é\": ?}", 0));
        check_detail(&problem, "(line 2, column 7)");
        for (size_t dropped = 1; dropped < 4; dropped++) {
            cr_assert_null(read_encoded(encodings[i], "\uFEFFa=𠀀", dropped));
            check_detail(&problem, encodings[i]);
            check_detail(&problem, "(line 1, column 3)");
        }
    }
    cr_assert_null(input_read_body("\xFF\xFE{\0\0\xDC", 6, &problem));
    check_detail(&problem, "UTF-16");
}

Test(input, explains_what_curl_did_to_utf_16) {
    check_malformed("\xFF\xFE{", 1, 1, "--data-binary");
    check_malformed("\xFF\xFE{\"a\":12}", 1, 1, "--data-binary");
}

/* As a class list is decoded. */
static json_t *read_span(Span body, const char *content_type) {
    Buffer text = {0};
    json_t *object = charset_decode(body, charset_in(content_type).name, &text, &problem)
                         ? input_read_body(text.data, text.size, &problem)
                         : NULL;
    buffer_free(&text);
    return object;
}

static json_t *read_typed(const char *body, const char *content_type) {
    return read_span(span_of(body), content_type);
}

Test(input, reads_the_charset_that_is_declared_unless_a_mark_says_otherwise) {
    check_json(read_typed("a=\xE9\x8C", "text/plain; charset=windows-1252"), "{'a': 'éŒ'}");
    check_json(read_typed("a=\xE9\x8C", "text/plain;x=y;CHARSET=\"ISO-8859-1\" ; z"),
               "{'a': 'éŒ'}");
    check_json(read_typed("a=\x8E", "text/plain; charset=macintosh"), "{'a': 'é'}");
    check_json(read_typed("a=\x8E\x52", "text/plain; charset=Shift_JIS"), "{'a': '山'}");
    check_json(read_typed("a=é", "text/plain; charset=\"utf8\""), "{'a': 'é'}");
    check_json(read_typed("a=é", "text/plain; xcharset=macintosh"), "{'a': 'é'}");
    check_json(read_typed("\uFEFFa=é", "text/plain; charset=windows-1252"), "{'a': 'é'}");
    check_json(read_span((Span){"a\0=\0\xE9\0", 6}, "a/b; charset=utf-16"), "{'a': 'é'}");
    cr_assert_null(read_typed("a=1&\nb=\xE9", "text/plain; charset=us-ascii"));
    check_detail(&problem, "not valid us-ascii (line 2, column 3)");
}

Test(input, refuses_a_charset_that_is_no_plain_table) {
    static const char *const names[] = {"klingon",    "utf-7",   "ISO-2022-JP",     "SCSU",
                                        "BOCU-1",     "ibm-930", "ibm-37,swaplfnl", "../ibm-37",
                                        "a/b/ibm-37", "é"};
    for (size_t i = 0; i < COUNT(names); i++) {
        char type[64];
        snprintf(type, sizeof type, "text/plain; charset=%s", names[i]);
        cr_assert_null(read_typed("a=1", type), "%s", type);
        cr_assert_str_eq(problem.rule, "unsupported_charset", "%s", type);
    }
}

Test(input, explains_what_a_shell_did_to_the_quotes) {
    check_malformed("'{move:e5}'", 1, 1, "wrapped in single quotes");
    check_malformed("{move:e5}", 1, 5, "-d \"{\\\"move\\\": \\\"e5\\\"}\"");
    check_malformed("{'move':'e5'}", 1, 2, "not single ones");
    check_malformed("{\\\"move\\\":1}", 1, 2, "backslashes");
}

Test(input, refuses_deep_nesting_but_not_brackets_in_text) {
    Buffer deep = repeat_text("{\"a\\\\\":", "[", 60000), dotted = repeat_text("", "a.", 30000);
    Buffer text = repeat_text("{\"a\":\"\\\"", "[", 100);
    check_malformed(deep.data, 1, 23, "nested too deeply");
    buffer_text(&dotted, "a=1");
    cr_assert_null(read_body(dotted.data));
    check_detail(&problem, "too many dots");
    buffer_text(&text, "\"}");
    json_t *object = read_body(text.data);
    cr_assert_eq(json_string_length(json_object_get(object, "a")), 101);
    json_decref(object);
    buffer_free(&deep);
    buffer_free(&dotted);
    buffer_free(&text);
}

Test(input, gives_an_object_or_a_problem_for_anything) {
    static const char *const pieces[] = {"{",  "}", "[", "\"",     "\"a\":", "a",       "a=", "a.",
                                         "=",  "&", "%", "%00",    "%C3",    "\\",      ",",  "1",
                                         "\n", " ", "é", "\uFEFF", "'",      "\xFF\xFE"};
    Random random = {5};
    for (int i = 0; i < 40000; i++) {
        Buffer text = random_text(&random, pieces, COUNT(pieces), 8);
        problem = (Problem){0};
        json_t *object = i % 2 ? read_body(text.data) : input_read_query(text.data, &problem);
        bool is_placed = problem.line > 0 && problem.column > 0;
        bool is_explained =
            problem.code == (is_placed ? PROBLEM_MALFORMED_BODY : PROBLEM_INVALID_FIELD);
        if (object ? !json_is_object(object) || problem.code : !is_explained)
            cr_assert_fail("%s: %s", text.data, problem.detail);
        json_decref(object);
        buffer_free(&text);
    }
}

Test(input, decodes_a_path_segment_strictly) {
    char text[6];
    cr_assert(form_unescape((Span){"a+%C3%A9%2F/rest", 11}, ESCAPES_OF_A_PATH, text, sizeof text));
    cr_assert_str_eq(text, "a+é/");
    static const char *const bad[] = {"sixsix", "%", "a%4", "%zz", "a%00", "%C3"};
    for (size_t i = 0; i < COUNT(bad); i++)
        cr_assert_not(
            form_unescape((Span){bad[i], strlen(bad[i])}, ESCAPES_OF_A_PATH, text, sizeof text),
            "%s", bad[i]);
}
