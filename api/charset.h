/* Turns bytes into text. Nothing is guessed: what does not decode is refused. */
#ifndef MORPION_API_CHARSET_H
#define MORPION_API_CHARSET_H

#include "api/problem.h"
#include "api/unicode.h"

/* Adds the text to `utf8`, without any byte-order mark. Such a mark says what the bytes are;
 * without one `charset` does, unless it is NULL or ""; and without that they are UTF-8. No text
 * holds a NUL.
 *
 * A problem says what is wrong and where, and leaves it to the caller to add the way out. Its rule
 * is unknown_charset      if the bytes are not UTF-8, and nothing names another charset;
 *   unsupported_charset  if the name is not that of a charset which we read;
 *   wrong_charset        if the bytes are not valid in the one that was named or marked. */
bool charset_decode(Span bytes, const char *charset, Buffer *utf8, Problem *problem);

/* Adds the way out to such a problem. Returns false. */
bool charset_advise(Problem *problem, const char *advice);

typedef struct {
    char name[48];
} Charset;

/* The one that charset_decode reads these bytes in. `mark_size` is that of their byte-order mark,
 * or 0. */
Charset charset_of(Span bytes, const char *charset, size_t *mark_size);

/* Adds the text to `bytes` in a charset that charset_decode reads, without a byte-order mark.
 * Returns false, and adds nothing, if the charset lacks one of its characters. */
bool charset_encode(Span utf8, const char *charset, Buffer *bytes);

/* The parameter `charset` of a Content-Type, which may be NULL; or "". */
Charset charset_in(const char *content_type);

/* Refuses a text as malformed where `before` ends, by line and column. Returns false. */
bool refuse_text_after(Span before, const char *fault, const char *advice, Problem *problem);

#endif
