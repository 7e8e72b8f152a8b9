#include "rules/games/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char SPACES[] = " \t\n\v\f\r";

TextBuffer text_begin(char *text, size_t size) {
    text[0] = '\0';
    return (TextBuffer){.text = text, .size = size};
}

void text_append(TextBuffer *buffer, const char *format, ...) {
    char *end = buffer->text + buffer->length;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(end, buffer->size - buffer->length, format, arguments);
    va_end(arguments);
    buffer->length += strlen(end);
}

void text_add(TextBuffer *buffer, const char *text) {
    while (*text && buffer->length + 1 < buffer->size)
        buffer->text[buffer->length++] = *text++;
    buffer->text[buffer->length] = '\0';
}

bool text_refuse(char reason[GAME_REASON_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, GAME_REASON_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

/* In UTF-8, Latin-1's capitals are C3 80 to C3 9E, except the multiplication sign at C3 97. As in
 * ASCII, each is 0x20 below its small letter. */
static bool is_capital(unsigned char previous, unsigned char byte) {
    if (previous == 0xc3 && byte >= 0x80)
        return byte <= 0x9e && byte != 0x97;
    return byte >= 'A' && byte <= 'Z';
}

bool text_fold(const char *text, char folded[TEXT_FOLDED_SIZE]) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    if (length >= TEXT_FOLDED_SIZE)
        return false;
    unsigned char previous = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        folded[i] = (char)(is_capital(previous, byte) ? byte + 0x20 : byte);
        previous = byte;
    }
    folded[length] = '\0';
    return true;
}

bool game_word_matches(const GameWord *word, const char *text) {
    char folded[TEXT_FOLDED_SIZE];
    if (!text_fold(text, folded))
        return false;
    for (size_t i = 0; i < sizeof word->aliases / sizeof *word->aliases; i++)
        if (word->aliases[i] && strcmp(word->aliases[i], folded) == 0)
            return true;
    return strcmp(word->id, folded) == 0;
}

bool text_skip(const char **cursor, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(*cursor, prefix, length) != 0)
        return false;
    *cursor += length;
    return true;
}

SquareName text_name_square(int square, int width) {
    return (SquareName){{(char)('a' + square % width), (char)('1' + square / width), '\0'}};
}

int text_read_square(const char **cursor, int width) {
    int column = (*cursor)[0] - 'a';
    if (column < 0 || column >= width)
        return -1;
    int row = (*cursor)[1] - '1';
    if (row < 0 || row >= width)
        return -1;
    *cursor += 2;
    return row * width + column;
}
