#include "api/fields.h"
#include "api/input.h"
#include "tests/api/check.h"

static const char *const SIDES[] = {"x", "o", "random", NULL};

static const Field CLOCK[] = {
    {"initial_ms", FIELD_INTEGER, 100, 5000, .required = true},
    {"increment_ms", FIELD_INTEGER, 0, 5000},
    {0},
};

static const Field TABLE[] = {
    {"name", FIELD_TEXT, 1, 3},
    {"note", FIELD_TEXT},
    {"password", FIELD_SECRET, 4, 8},
    {"ply", FIELD_INTEGER, 0, 10},
    {"big", FIELD_INTEGER, INT64_MIN, INT64_MAX},
    {"open", FIELD_BOOL},
    {"side", FIELD_CHOICE, .choices = SIDES},
    {"winner", FIELD_CHOICE, .choices = SIDES, .nullable = true},
    {"since", FIELD_TIME},
    {"game", FIELD_GAME},
    {"mates", FIELD_LIST, .max = 2},
    {"clock", FIELD_GROUP, .members = CLOCK},
    {"options", FIELD_OPTIONS},
    {"until", FIELD_END},
    {"clocks", FIELD_GROUPS, .max = 2, .members = CLOCK},
    {0},
};

static Problem problem;

/* JSON as for parse_quoted, a query after a "?", or a form. */
static json_t *checked(const Field *table, const char *text) {
    json_t *object;
    if (text[0] == '{')
        object = parse_quoted(text);
    else if (text[0] == '?')
        object = input_read_query(text + 1, &problem);
    else
        object = input_read_body(text, strlen(text), &problem);
    cr_assert_not_null(object, "%s", text);
    if (fields_check(table, object, &problem))
        return object;
    json_decref(object);
    return NULL;
}

static void check_refused(const char *text, const char *field, const char *part) {
    cr_assert_null(checked(TABLE, text), "%s", text);
    check_invalid_field(&problem, field, part);
}

Test(fields, a_list_of_groups_has_three_spellings) {
    static const char *const spellings[] = {
        "{'clocks': [{'initial_ms': '100', 'increment_ms': 5}, {'initial_ms': 200}]}",
        "clocks.1.initial_ms=200&clocks.0.initial_ms=100&clocks.0.increment_ms=5",
        "clocks=100:5, 200"};
    for (size_t i = 0; i < COUNT(spellings); i++)
        check_json(checked(TABLE, spellings[i]),
                   "{'clocks': [{'initial_ms': 100, 'increment_ms': 5}, {'initial_ms': 200}]}");
    check_refused("clocks=100,99", "clocks.1.initial_ms", "from 100 to 5000");
    check_refused("clocks=:5", "clocks.0.initial_ms", "is missing");
    check_refused("clocks.0.colour=red", "clocks.0.colour", "Unknown field");
    check_refused("clocks.1.initial_ms=100", "clocks", "numbered from 0");
    check_refused("clocks=100:5:5", "clocks", "initial_ms, increment_ms");
    check_refused("clocks=100,100,100", "clocks", "at most 2");
    check_refused("{'clocks': [100]}", "clocks", "each an object");
}

Test(fields, only_an_end_may_be_now) {
    check_json(checked(TABLE, "until=Now"), "{'until': 1}");
    check_json(checked(TABLE, "until=1970-01-01T00:00:02Z"), "{'until': 2000}");
    check_refused("until=soon", "until", "or now");
    check_refused("since=now", "since", "a time such as");
}

Test(fields, forgive_what_is_safe) {
    static const char *const cases[][2] = {
        {"{'name': ' ééé ', 'password': ' ab '}", "{'name': 'ééé', 'password': ' ab '}"},
        {"{'ply': 3.0, 'big': ' -9223372036854775808 '}",
         "{'ply': 3, 'big': -9223372036854775808}"},
        {"ply=10.00&clock.initial_ms=100", "{'ply': 10, 'clock': {'initial_ms': 100}}"},
        {"{'open': ' TRUE ', 'side': ' Random'}", "{'open': true, 'side': 'random'}"},
        {"open=on&big=1000.000&ply=0.000", "{'open': true, 'big': 1000, 'ply': 0}"},
        {"{'big': 300.000, 'open': false}", "{'big': 300, 'open': false}"},
        {"open=0&game=+TEMPÊTE", "{'open': false, 'game': 'tempest'}"},
        {"?open&since=1970-01-01T02:00:01+02:00", "{'open': true, 'since': 1000}"},
        {"mates=ada, b b", "{'mates': ['ada', 'b b']}"},
        {"{'mates': [' a,b '], 'options': {'any': 1}}",
         "{'mates': ['a,b'], 'options': {'any': 1}}"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        check_json(checked(TABLE, cases[i][0]), cases[i][1]);
}

Test(fields, take_null_and_blanks_as_absent) {
    check_json(checked(TABLE, "{'name': null, 'ply': null, 'clock': null}"), "{}");
    check_json(checked(TABLE, "?game=&name=&open="), "{}");
    check_json(checked(TABLE, "ply=&side=&mates=&clock=&options=&note="), "{'note': ''}");
}

Test(fields, keep_null_where_it_is_a_value) {
    check_json(checked(TABLE, "{'winner': null}"), "{'winner': null}");
    check_json(checked(TABLE, "winner=NULL&note=null"), "{'winner': null, 'note': 'null'}");
    check_refused("winner=z", "winner", "x, o, random, or null");
}

Test(fields, take_a_blank_required_list_as_empty) {
    static const Field replay[] = {{"moves", FIELD_LIST, .max = 9, .required = true}, {0}};
    check_json(checked(replay, "moves="), "{'moves': []}");
    cr_assert_null(checked(replay, "{'moves': null}"));
    check_invalid_field(&problem, "moves", "is missing");
}

Test(fields, never_wrap_or_truncate_a_number) {
    static const char *const small[] = {"{'ply': 4294967300}",
                                        "{'ply': 3.5}",
                                        "{'ply': -1}",
                                        "{'ply': true}",
                                        "ply=11",
                                        "ply=3.01",
                                        "ply=3x",
                                        "ply=0x3",
                                        "ply=3 4",
                                        "ply=.0",
                                        "ply=-"};
    for (size_t i = 0; i < COUNT(small); i++)
        check_refused(small[i], "ply", "a whole number from 0 to 10, not ");
    check_refused("big=9223372036854775808", "big", "not \"9223372036854775808\"");
    check_refused("{'big': 9007199254740993.0}", "big", "a whole number");
    check_refused("{'big': 1e300}", "big", "not the number 1e300");
}

Test(fields, refuse_what_may_be_thousands_or_decimals) {
    static const char *const numbers[] = {"300.000",     "1.000",        "-30.000",
                                          "%2B300.000+", "1.500",        "300,000",
                                          "300+000",     "300\u202F000", "1.000.000"};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        char form[32];
        snprintf(form, sizeof form, "big=%s", numbers[i]);
        check_refused(form, "big",
                      "ambiguous: it may mark thousands or decimals. Write digits only");
    }
}

Test(fields, say_what_was_wrong_and_what_would_be_right) {
    static const char *const cases[][3] = {
        {"name=+éééé+", "name", "\"name\" must be text of 1 to 3 characters, not of 4."},
        {"name=", "name", "not of 0."},
        {"{'note': 5}", "note", "must be text, not the number 5."},
        {"?game", "game", "a name without a value"},
        {"{'open': 1}", "open", "must be true or false, not the number 1."},
        {"side=randmo", "side", "one of x, o, random, not \"randmo\". Did you mean \"random\"?"},
        {"game=chess", "game", "one of ultimate, tempest, not \"chess\"."},
        {"since=today", "since", "such as 2026-12-24"},
        {"mates=a,b,c", "mates", "at most 2 texts, not a list of 3."},
        {"{'mates': ['a', 1]}", "mates", "item 2 is not text"},
        {"{'clock': []}", "clock", "an object with fields among initial_ms, increment_ms"},
        {"options=x", "options", "must be an object, not \"x\"."},
        {"clock.increment_ms=1", "clock.initial_ms", "is missing. It must be a whole number"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        check_refused(cases[i][0], cases[i][1], cases[i][2]);
}

Test(fields, never_quote_a_secret) {
    check_refused("password=correct horse", "password", "4 to 8 characters, not of 13.");
    check_refused("{'password': 12345}", "password", "not a number.");
}

Test(fields, refuse_an_unknown_name_before_anything_else) {
    check_refused("ply=99&clock.intial_ms=100", "clock.intial_ms",
                  "Did you mean \"initial_ms\"? Allowed here: initial_ms, increment_ms.");
    check_refused("?gaem=", "gaem", "Did you mean \"game\"?");
    check_refused("{'Side': null}", "Side", "Did you mean \"side\"?");
    check_refused("clock.initial=1", "clock.initial", "Did you mean \"initial_ms\"?");
    check_refused("colour=x", "colour", "Unknown field \"colour\". Allowed here: name, note,");
    cr_assert_null(checked(NULL, "a=1"));
    check_invalid_field(&problem, "a", "Nothing is allowed");
    check_json(checked(NULL, "{}"), "{}");
}

Test(fields, point_a_stray_name_to_its_group) {
    check_refused("initial_ms=100", "initial_ms", "\"initial_ms\", inside \"clock\"?");
    check_refused("{'clock.initial_ms': 100}", "clock.initial_ms", "inside \"clock\"?");
    check_refused("tiebreak=draw", "tiebreak", "inside \"options\"?");
}

Test(fields, keep_their_advice_after_a_long_text) {
    Buffer text = repeat_text("side=", "名", 5000);
    check_refused(text.data, "side", "名...\".");
    text.data[0] = '?';
    text.data[4] = '_';
    cr_assert_null(checked(TABLE, text.data));
    check_detail(&problem, "until, clocks.");
    cr_assert(is_utf8(problem.detail) && is_utf8(problem.field));
    buffer_free(&text);
}

Test(fields, are_read_back) {
    json_t *object =
        checked(TABLE, "name=ada&ply=0&open=false&side=O&game=ultime&mates=a,b&winner=null");
    cr_assert_str_eq(field_text(object, "name"), "ada");
    cr_assert_eq(field_integer(object, "ply", 7), 0);
    cr_assert_not(field_bool(object, "open", true));
    cr_assert(field_is(object, "side", "o") && !field_is(object, "side", "x"));
    cr_assert_str_eq(field_game(object, "game")->word.id, "ultimate");
    cr_assert_eq(field_list_size(object, "mates"), 2);
    cr_assert_str_eq(field_list_item(object, "mates", 1), "b");
    cr_assert(field_given(object, "winner") && !field_text(object, "winner"));
    json_decref(object);
}

Test(fields, fall_back_without_an_object) {
    cr_assert(!field_given(NULL, "a") && !field_text(NULL, "a") && !field_game(NULL, "a"));
    cr_assert(field_integer(NULL, "a", 7) == 7 && field_bool(NULL, "a", true));
    cr_assert(!field_is(NULL, "a", "") && !field_list_size(NULL, "a") &&
              !field_list_item(NULL, "a", 0));
}
