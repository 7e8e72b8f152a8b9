#include "api/emit.h"

#include <math.h>

#include "api/times.h"
#include "api/unicode.h"

enum { SHORT_TEXT_SIZE = 16 };

/* `scale` is a power of ten above `fraction`. */
static void add_fraction(Buffer *out, int64_t fraction, int64_t scale) {
    if (fraction)
        buffer_text(out, ".");
    while (fraction) {
        scale /= 10;
        buffer_integer(out, fraction / scale);
        fraction %= scale;
    }
}

void emit_real(Buffer *out, const char *name, double number, int decimals) {
    const double limit = 1e17; /* more digits than a double has, and fewer than an int64_t */
    if (!isfinite(number)) {
        emit_null(out, name);
        return;
    }
    emit_name(out, name);
    double size = fabs(number);
    if (size >= limit) {
        buffer_format(out, "%.0fe0", number); /* the exponent keeps it out of readers' integers */
        return;
    }
    int64_t scale = 1;
    for (int i = 0; i < decimals && fmax(size, 1) * (double)scale < limit; i++)
        scale *= 10;
    int64_t scaled = llround(size * (double)scale);
    if (number < 0 && scaled)
        buffer_text(out, "-");
    buffer_integer(out, scaled / scale);
    add_fraction(out, scaled % scale, scale);
}

static bool is_plain(unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

/* Eight bytes at once: each kind of byte that is not plain ends up with its top bit set. */
static bool are_plain(const char *bytes) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t controls = word - ones * ' ';
    uint64_t quotes = (word ^ (ones * '"')) - ones;
    uint64_t backslashes = (word ^ (ones * '\\')) - ones;
    return !((word | controls | quotes | backslashes) & (ones * 0x80));
}

static size_t plain_size(const char *text, size_t size) {
    size_t at = 0;
    while (size - at >= sizeof(uint64_t) && are_plain(text + at))
        at += sizeof(uint64_t);
    while (at < size && is_plain((unsigned char)text[at]))
        at++;
    return at;
}

static void add_escape(Buffer *out, char byte) {
    static const char letters[128] = {
        ['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    static const char hex[] = "0123456789abcdef";
    char letter = letters[(unsigned char)byte];
    if (letter)
        buffer_add(out, (char[]){'\\', letter}, 2);
    else
        buffer_add(out, (char[]){'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]}, 6);
}

/* Adds one character that is not plain, and returns how many bytes that took. */
static size_t add_special(Buffer *out, const char *text, size_t size) {
    int32_t character;
    size_t taken = unicode_read(text, size, &character);
    if (taken == 0)
        buffer_text(out, "\uFFFD");
    else if (taken == 1)
        add_escape(out, *text);
    else
        buffer_add(out, text, taken);
    return taken ? taken : 1;
}

void emit_text_value(Buffer *out, const char *text) {
    /* Most are moves and marks, for which a call to the library would cost more than the copy. */
    char *at = emit_begin(out, NULL, SHORT_TEXT_SIZE + 2);
    *at++ = '"';
    for (int i = 0; i < SHORT_TEXT_SIZE && is_plain((unsigned char)*text); i++)
        *at++ = *text++;
    if (!*text) {
        *at++ = '"';
        emit_end(out, at);
        return;
    }
    emit_end(out, at);
    for (const char *end = strchr(text, '\0'); text < end;) {
        size_t plain = plain_size(text, (size_t)(end - text));
        buffer_add(out, text, plain);
        text += plain;
        if (text < end)
            text += add_special(out, text, (size_t)(end - text));
    }
    buffer_text(out, "\"");
}

void emit_time(Buffer *out, const char *name, int64_t time_ms) {
    char text[TIME_TEXT_SIZE];
    if (time_ms)
        time_format(time_ms, text);
    emit_text(out, name, time_ms ? text : NULL);
}
