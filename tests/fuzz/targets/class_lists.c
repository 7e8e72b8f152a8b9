/* A class list's file, and the names that are derived from it. */
#include <string.h>

#include "api/names.h"
#include "api/unicode.h"
#include "server/features/rosters/class_list.h"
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

void fuzz_one(char *text, size_t size) {
    ClassList list;
    Problem problem = {0};
    if (class_list_read_file((Span){text, size}, &list, &problem)) {
        check(list.count > 0);
        for (int i = 0; i < list.count; i++)
            check_row(&list.rows[i]);
    } else {
        check_refusal(&problem);
    }
    class_list_free(&list);
}
