/* Text in UTF-16 or UTF-32, as Windows saves it. */
#ifndef MORPION_API_WIDE_TEXT_H
#define MORPION_API_WIDE_TEXT_H

#include "api/unicode.h"
#include "common/buffer.h"

typedef struct {
    size_t unit_size; /* 2 or 4 bytes; 0 if the text is not wide */
    bool is_big_endian;
} WideEncoding;

/* By its byte-order mark, or else by the NULs around an opening brace. */
WideEncoding wide_text_detect(Span text);

/* Adds the text to `out` in UTF-8, mark included. False at the first unit that is no character. */
bool wide_text_decode(Span text, WideEncoding encoding, Buffer *out);

#endif
