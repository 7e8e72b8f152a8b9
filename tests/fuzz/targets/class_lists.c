/* A class list's file, and the names that are derived from it. */
#include <string.h>

#include "api/names.h"
#include "api/unicode.h"
#include "server/features/class_lists/class_list.h"
#include "tests/fuzz/fuzz.h"

static bool is_one_line(const char *text) {
    return unicode_valid_size(text, strlen(text)) == strlen(text) && !strpbrk(text, "\r\n");
}

static void check_row(const ClassRow *row) {
    check(is_one_line(row->label) && is_one_line(row->external_id) && is_one_line(row->player));
    check(*row->label || *row->external_id || *row->player);
    char name[NAME_TEXT_SIZE], again[NAME_TEXT_SIZE];
    if (name_derive(row->label, row->row, name))
        check(name_check(name, "name", again, &(Problem){0}) && strcmp(name, again) == 0);
}

static void read_as(Span file, const char *charset) {
    ClassList list = {0};
    Problem problem = {0};
    Buffer text = {0};
    if (class_list_decode(file, charset, &text, &problem) &&
        class_list_read_text((Span){text.data, text.size}, &list, &problem)) {
        check(list.count > 0);
        for (int i = 0; i < list.count; i++)
            check_row(&list.rows[i]);
    } else {
        check_refusal(&problem);
    }
    class_list_free(&list);
    buffer_free(&text);
}

void fuzz_one(char *text, size_t size) {
    static const char *const CHARSETS[] = {"windows-1252", "gb18030", "utf-16"};
    read_as((Span){text, size}, NULL);
    read_as((Span){text, size}, CHARSETS[size % 3]);
}
