#include "api/cursor.h"
#include "tests/api/check.h"

static const char URL_SAFE[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

Test(cursor, round_trips_in_its_own_list_only) {
    Random random = {3};
    for (int i = 0; i < 1000; i++) {
        Cursor cursor = {{INT64_MIN + i, (int64_t)random_next(&random), -i, INT64_MAX - i}}, read;
        char text[CURSOR_TEXT_SIZE];
        cursor_format("matches", &cursor, text);
        cr_assert_eq(strspn(text, URL_SAFE), strlen(text));
        cr_assert(cursor_parse("matches", text, &read));
        cr_assert_arr_eq(read.keys, cursor.keys, sizeof read.keys);
        cr_assert_not(cursor_parse("players", text, &read));
    }
}

Test(cursor, refuses_any_change) {
    Cursor cursor = {{42, -1}};
    char text[CURSOR_TEXT_SIZE] = "";
    cursor_format("matches", &cursor, text);
    for (size_t i = 0, size = strlen(text); i <= size; i++) {
        char right = text[i];
        for (int byte = 0; byte < 256; byte++) {
            text[i] = (char)byte;
            if (cursor_parse("matches", text, &cursor) != (text[i] == right))
                cr_assert_fail("byte %d at %zu", byte, i);
        }
        text[i] = right;
    }
}
