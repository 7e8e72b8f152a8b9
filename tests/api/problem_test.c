#include "api/emit.h"
#include "tests/api/check.h"

static json_t *document(const Problem *problem) {
    Buffer out = {0};
    emit_object(&out, NULL);
    problem_emit(&out, problem, problem_status(problem->code));
    emit_object_end(&out);
    return parse_emitted(&out);
}

Test(problem, writes_only_the_members_that_are_set) {
    Problem problem = {.line = 3, .retry_after_s = 5};
    cr_assert_not(problem_field(&problem, "a.b", "%d is odd", 7));
    cr_assert_eq(problem.retry_after_s, 0);
    check_json(document(&problem), "{'status': 422, 'title': 'Unprocessable Content', 'code': "
                                   "'invalid_field', 'detail': '7 is odd', 'field': 'a.b'}");
    cr_assert_not(problem_set(&problem, PROBLEM_MALFORMED_BODY, "%s too", problem.detail));
    problem.line = 2;
    problem.column = 9;
    check_json(document(&problem),
               "{'status': 400, 'title': 'Bad Request', 'code': 'malformed_body', 'detail': '7 is "
               "odd too', 'line': 2, 'column': 9}");
}

Test(problem, has_the_published_status_for_every_code) {
    Buffer table = {0};
    for (ProblemCode code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++) {
        if (problem_status(code) != problem_status(code - 1))
            buffer_format(&table, "%d ", problem_status(code));
        buffer_format(&table, "%s ", problem_name(code));
    }
    check_text(
        &table,
        "400 malformed_body 401 unauthorized 403 not_a_player not_the_organiser hosted not_invited "
        "forbidden disqualified suspended 404 not_found 405 method_not_allowed 409 name_taken "
        "match_full "
        "not_started "
        "already_started not_your_turn stale_ply match_over match_not_over no_draw_offer "
        "too_few_players tournament_over submissions_closed tournament_full in_play site_restored "
        "413 body_too_large "
        "422 invalid_field "
        "illegal_move "
        "idempotency_mismatch 429 rate_limited 431 headers_too_large 500 internal 503 overloaded "
        "storage_unavailable ");
    cr_assert_eq(problem_status(PROBLEM_NONE), 500);
}

Test(problem, cuts_long_text_between_characters) {
    for (int shift = 0; shift < 4; shift++) {
        Buffer text = repeat_text(&"aaa"[shift], "😀", 200);
        Problem problem;
        problem_field(&problem, text.data, "%s", text.data);
        cr_assert(is_utf8(problem.detail) && is_utf8(problem.field));
        check_detail(&problem, "😀...");
        buffer_free(&text);
    }
}
