#include "tests/api/features/class_lists/check_list.h"

#include "api/emit.h"
#include "api/fields.h"
#include "server/features/class_lists/view.h"

static bool read_list(const char *text, const char *overrides, ClassList *list, Problem *problem) {
    Buffer members = {0};
    buffer_format(&members, "{%s}", overrides);
    json_auto_t *query = parse_quoted(members.data);
    json_auto_t *rows = *text == '[' ? parse_quoted(text) : NULL;
    buffer_free(&members);
    return class_list_overrule(list, query, problem) &&
           (rows ? class_list_read_rows(rows, list, problem)
                 : class_list_read_text(span_of(text), list, problem));
}

/* Returns what an answer says of it. */
static json_t *read_good_list(const char *text, const char *overrides, ClassList *list) {
    Problem problem = {0};
    cr_assert(read_list(text, overrides, list, &problem), "%.300s: %s", text, problem.detail);
    Buffer out = {0};
    emit_object(&out, NULL);
    class_list_emit_reading(&out, list);
    emit_object_end(&out);
    return parse_emitted(&out);
}

static void check_described(Buffer *found, const char *expected, const char *text) {
    cr_expect(!strcmp(found->data, expected), "%.300s\nis   %s\nnot  %s", text, found->data,
              expected);
    buffer_free(found);
}

void check_list(const char *text, const char *overrides, const char *expected) {
    ClassList list = {0};
    json_auto_t *reading = read_good_list(text, overrides, &list);
    Buffer found = {0};
    for (const ClassRow *row = list.rows; row < list.rows + list.count; row++) {
        buffer_format(&found, "%s%s|%s", found.size ? "; " : "", row->label, row->external_id);
        if (*row->player || *row->player_id)
            buffer_format(&found, "|%s|%s", row->player, row->player_id);
    }
    size_t i;
    json_t *skipped;
    json_array_foreach(json_object_get(reading, "skipped"), i, skipped) {
        buffer_format(&found, "; %d %s", (int)field_integer(skipped, "row", 0),
                      field_text(skipped, "why"));
    }
    check_described(&found, expected, text);
    class_list_free(&list);
}

void check_list_columns(const char *text, const char *overrides, const char *expected) {
    static const char *const OTHERS[] = {"id", "player", "player_id"};
    ClassList list = {0};
    json_auto_t *reading = read_good_list(text, overrides, &list);
    const json_t *columns = json_object_get(reading, "columns");
    Buffer found = {0};
    buffer_text(&found, field_list_size(columns, "name") ? "" : "-");
    for (size_t i = 0; i < field_list_size(columns, "name"); i++)
        buffer_format(&found, "%s%s", i ? "+" : "", field_list_item(columns, "name", i));
    for (size_t i = 0; i < COUNT(OTHERS); i++) {
        const char *heading = field_text(columns, OTHERS[i]);
        buffer_format(&found, ", %s", heading ? heading : "-");
    }
    for (size_t i = 0; i < field_list_size(reading, "ignored_columns"); i++)
        buffer_format(&found, "; %s", field_list_item(reading, "ignored_columns", i));
    check_described(&found, expected, text);
    class_list_free(&list);
}

void check_list_refused(const char *text, const char *overrides, const char *rule, int row,
                        const char *part) {
    ClassList list = {0};
    Problem problem = {0};
    cr_assert_not(read_list(text, overrides, &list, &problem), "%.300s", text);
    cr_assert_eq(problem.code, PROBLEM_INVALID_FIELD);
    cr_assert(!strcmp(problem.rule ? problem.rule : "", rule ? rule : "") && problem.row == row,
              "%.300s: %s", text, problem.detail);
    check_detail(&problem, part);
    class_list_free(&list);
}
