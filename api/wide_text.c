#include "api/wide_text.h"

#include <unicode/utf.h>

enum { MARK = 0xFEFF, HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, SURROGATE_RANGE = 0x400 };

static const uint32_t NO_UNIT = UINT32_MAX;

static uint32_t take_unit(Span *text, WideEncoding encoding) {
    size_t size = encoding.unit_size;
    if (text->size < size)
        return NO_UNIT;
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (unsigned char)text->bytes[encoding.is_big_endian ? i : size - 1 - i];
    *text = span_skip(*text, size);
    return unit;
}

WideEncoding wide_text_detect(Span text) {
    /* The wider come first, since UTF-32's mark begins as UTF-16's does. */
    static const WideEncoding ENCODINGS[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof ENCODINGS / sizeof *ENCODINGS; i++) {
        uint32_t first = take_unit(&(Span){text.bytes, text.size}, ENCODINGS[i]);
        if (first == MARK || first == '{')
            return ENCODINGS[i];
    }
    return (WideEncoding){0};
}

static uint32_t take_character(Span *text, WideEncoding encoding) {
    uint32_t unit = take_unit(text, encoding), high = unit - HIGH_SURROGATES;
    if (encoding.unit_size == 4 || high >= SURROGATE_RANGE)
        return unit;
    uint32_t low = take_unit(text, encoding) - LOW_SURROGATES;
    return low < SURROGATE_RANGE ? 0x10000 + high * SURROGATE_RANGE + low : NO_UNIT;
}

bool wide_text_decode(Span text, WideEncoding encoding, Buffer *out) {
    while (text.size) {
        uint32_t character = take_character(&text, encoding);
        if (character > 0x10FFFF || U_IS_SURROGATE(character))
            return false;
        unicode_add(out, (int32_t)character);
    }
    return true;
}
