#include "api/csv.h"

#include <criterion/criterion.h>

static void check_cell(const char *text, bool is_plain, bool is_guarded) {
    for (int semicolons = 0; semicolons <= 1; semicolons++) {
        Buffer out = {0}, expected = {0};
        csv_text(&(Csv){&out, semicolons, is_plain}, text);
        buffer_format(&expected, "%s%s", is_guarded ? "'" : "", text);
        cr_expect_str_eq(out.data, expected.data);
        cr_expect_str_eq(csv_unguarded(out.data), text);
        buffer_free(&out);
        buffer_free(&expected);
    }
}

static void check_cells(const char *const *texts, bool by_default, bool when_plain) {
    for (; *texts; texts++) {
        check_cell(*texts, false, by_default);
        check_cell(*texts, true, when_plain);
    }
}

Test(csv, leaves_alone_what_a_spreadsheet_keeps) {
    check_cells((const char *[]){"50139", "0", "7", "-12", "99999999999", "ada", "e5", "", NULL},
                false, false);
}

Test(csv, guards_what_a_spreadsheet_would_change_unless_it_is_plain) {
    check_cells((const char *[]){"007", "00", "220010012345", "1234567890123456", "1.5", "3.10",
                                 "1 000", "12 ", "1e5", "1-2", "may 4", "true", "'t Hooft", "'Ana",
                                 NULL},
                true, false);
}

Test(csv, always_guards_formulas_and_what_looks_guarded) {
    check_cells((const char *[]){"=1+1", "+33", "-2-3", "-0", "-", "@a", "\t=1", "\uFF1D1", "'=1",
                                 "'007", "''", NULL},
                true, true);
}

Test(csv, reads_a_guard_that_was_not_needed) {
    cr_expect_str_eq(csv_unguarded("'50139"), "50139");
}
