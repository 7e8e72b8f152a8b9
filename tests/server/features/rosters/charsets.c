/* How a class list's bytes become text. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define MAC_LIST "Nom\rL\216a\r"
#define HEAD "--bb\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n"
#define MULTIPART "multipart/form-data; boundary=bb"

static Reply *send_as(Tournament cup, const char *query, const char *type, const char *list) {
    return request(with_header(cup.organiser, text("Content-Type: %s", type)), "POST",
                   text("/v1/tournaments/%s/roster?%s", cup.id, query), list);
}

static void expect_lea(Reply *reply) {
    expect_json(reply, 200, "{'items.#': 1, 'items.0.label': 'Léa'}");
}

static void expect_rule(Reply *reply, const char *rule, const char *advice) {
    expect_mention(expect_json(reply, 422, "{'rule': '%s'}", rule), "detail", advice);
}

SERVER_TEST(roster_charsets, are_never_guessed) {
    Tournament cup = tournament_open(server, 0, "");
    expect_rule(send_as(cup, "", "text/csv", MAC_LIST), "unknown_charset", "?charset=");
    expect_rule(send_as(cup, "", "text/csv; charset=UTF-8", MAC_LIST), "unknown_charset", "line");
    expect_rule(send_as(cup, "charset=mac-ish", "text/csv", MAC_LIST), "unsupported_charset",
                "mac-ish");
    expect_rule(send_as(cup, "charset=us-ascii", "text/csv", MAC_LIST), "wrong_charset",
                "us-ascii");
    expect_rule(send_as(cup, "charset=macintosh", "text/csv", "PK\3\4"), "not_text", ".xlsx");
    expect_json(tournament_get(cup, ""), 200, "{'entrants': []}");
}

SERVER_TEST(roster_charsets, come_from_the_mark_or_the_parameter_or_the_content_type) {
    Tournament cup = tournament_open(server, 0, "");
    expect_lea(send_as(cup, "", "text/csv; charset=macintosh", MAC_LIST));
    expect_lea(send_as(cup, "charset=macintosh", "text/csv; charset=windows-1252", MAC_LIST));
    expect_lea(send_as(cup, "charset=macintosh", "text/csv", "\uFEFFNom\nLéa"));
    expect_lea(send_as(cup, "charset=macintosh", "application/json", "{\"rows\": [\"L\216a\"]}"));
    expect_lea(send_as(cup, "charset=macintosh", MULTIPART, HEAD "\r\n" MAC_LIST "\r\n--bb--\r\n"));
    expect_lea(send_as(cup, "", MULTIPART "; charset=utf-8",
                       HEAD "Content-Type: text/csv; charset=macintosh\r\n\r\n" MAC_LIST
                            "\r\n--bb--\r\n"));
}

SERVER_TEST(roster_charsets, a_form_that_is_cut_short_is_no_shorter_list) {
    Tournament cup = tournament_open(server, 0, "'format': 'knockout'");
    const char *form = HEAD "\r\nName\r\n";
    for (int i = 0; i < 500; i++)
        form = text("%sStudent %d\r\n", form, i);
    const char *ends[] = {"", "\r\n--bb", "\r\n--bb\r\n", "\r\n--bb-"};
    for (int i = 0; i < COUNT_OF(ends); i++)
        expect_problem(send_as(cup, "", MULTIPART, text("%s%s", form, ends[i])), 400,
                       "malformed_body");
    const char *whole = text("%s\r\n--bb--\r\n", form);
    expect_problem(send_as(cup, "", "text/csv", whole), 400, "malformed_body");
    expect_invalid(send_as(cup, "", MULTIPART, text(HEAD "\r\n\r\n%s", whole)), "rows");
    expect_json(tournament_get(cup, ""), 200, "{'entrants': []}");
    expect_json(send_as(cup, "", MULTIPART, whole), 200,
                "{'items.#': 500, 'items.499.label': 'Student 499'}");
}
