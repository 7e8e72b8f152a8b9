#include "api/cursor.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    KEY_BYTES = 8,
    KEYS_BYTES = CURSOR_KEYS * KEY_BYTES,
    CHECK_BYTES = 7,
    CURSOR_BYTES = KEYS_BYTES + CHECK_BYTES,
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
};

static_assert(sodium_base64_ENCODED_LEN(CURSOR_BYTES, BASE64) <= CURSOR_TEXT_SIZE, "a cursor fits");

/* It has no secret: it catches mistakes, and a cursor still works after a restart. */
static void write_check(const char *list, unsigned char bytes[CURSOR_BYTES]) {
    unsigned char hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)list, strlen(list), bytes,
                       KEYS_BYTES);
    memcpy(bytes + KEYS_BYTES, hash, CHECK_BYTES);
}

void cursor_format(const char *list, const Cursor *cursor, char text[CURSOR_TEXT_SIZE]) {
    unsigned char bytes[CURSOR_BYTES];
    for (int i = 0; i < KEYS_BYTES; i++)
        bytes[i] = (unsigned char)((uint64_t)cursor->keys[i / KEY_BYTES] >> (i % KEY_BYTES * 8));
    write_check(list, bytes);
    sodium_bin2base64(text, CURSOR_TEXT_SIZE, bytes, sizeof bytes, BASE64);
}

bool cursor_parse(const char *list, const char *text, Cursor *cursor) {
    unsigned char bytes[CURSOR_BYTES] = {0};
    if (sodium_base642bin(bytes, sizeof bytes, text, strlen(text), NULL, NULL, NULL, BASE64) != 0)
        return false;
    Cursor read = {0};
    for (int i = 0; i < KEYS_BYTES; i++)
        read.keys[i / KEY_BYTES] |= (int64_t)((uint64_t)bytes[i] << (i % KEY_BYTES * 8));
    char expected[CURSOR_TEXT_SIZE];
    cursor_format(list, &read, expected);
    if (strcmp(text, expected) != 0)
        return false;
    *cursor = read;
    return true;
}
