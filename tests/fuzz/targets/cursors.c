/* A list's cursor. */
#include "api/cursor.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(char *text, size_t size) {
    Cursor cursor = {0}, read;
    char written[CURSOR_TEXT_SIZE];
    if (cursor_parse("matches", text, &read)) {
        cursor_format("matches", &read, written);
        check(strcmp(written, text) == 0);
    }
    /* Chance finds no valid checksum, so the input also serves as keys. */
    memcpy(&cursor, text, size < sizeof cursor ? size : sizeof cursor);
    cursor_format("matches", &cursor, written);
    check(cursor_parse("matches", written, &read) && memcmp(&read, &cursor, sizeof read) == 0);
    check(!cursor_parse("tournaments", written, &read));
    char *changed = &written[size % strlen(written)];
    if (*changed != *text) {
        *changed = *text;
        check(!cursor_parse("matches", written, &read));
    }
}
