#include "api/charset.h"

#include <stdio.h>
#include <stdlib.h>
#include <unicode/ucnv.h>

#include "api/wording.h"
#include "common/memory.h"

/* Columns count characters, as editors do. */
bool refuse_text_after(Span before, const char *fault, const char *advice, Problem *problem) {
    int line = 1;
    for (const char *end; (end = memchr(before.bytes, '\n', before.size)); line++)
        before = span_skip(before, (size_t)(end + 1 - before.bytes));
    int column = 1 + (int)unicode_count(before.bytes, before.size);
    problem_set(problem, PROBLEM_MALFORMED_BODY, "%s (line %d, column %d). %s", fault, line, column,
                advice);
    problem->line = line;
    problem->column = column;
    return false;
}

bool charset_advise(Problem *problem, const char *advice) {
    strncat(problem->detail, advice, sizeof problem->detail - strlen(problem->detail) - 1);
    return false;
}

Charset charset_in(const char *content_type) {
    Charset charset = {""};
    for (const char *at = content_type; at && (at = strchr(at, ';'));) {
        at += strspn(at, "; \t");
        if (strncasecmp(at, "charset=", strlen("charset=")) == 0)
            sscanf(at + strlen("charset="), "%47[^;]",
                   charset.name); /* ICU passes over any quotes */
    }
    return charset;
}

/* ICU's own name for a charset, or NULL. ucnv_open would take a user's text for the name of a file,
 * with options after a comma, so it gets only what comes out of ICU's table of aliases. */
static const char *find_converter(const char *charset) {
    const char *name = strpbrk(charset, "/,") ? NULL : ucnv_getAlias(charset, 0, &(UErrorCode){0});
    /* As in browsers, these two names mean what Windows means by them. */
    if (name && strcmp(name, "ISO-8859-1") == 0)
        return "windows-1252";
    if (name && strcmp(name, "UTF-32") == 0) /* which would write a byte-order mark */
        return "UTF-32BE";
    return name && strcmp(name, "UTF-16") == 0 ? "UTF-16LE" : name;
}

/* Only Unicode and plain tables, in which a byte gives at most one unit of UTF-16. Charsets that
 * shift between states, such as UTF-7, are no spreadsheet's, and can hide one text in another. */
static bool is_plain(const UConverter *converter) {
    UConverterType type = ucnv_getType(converter);
    return (type >= UCNV_SBCS && type <= UCNV_UTF32_LittleEndian) || type == UCNV_US_ASCII ||
           type == UCNV_UTF32;
}

/* Adds the text as far as its first fault, and says whether that is all of it. */
static bool convert(UConverter *converter, Span bytes, Buffer *utf8) {
    UErrorCode status = U_ZERO_ERROR;
    UChar *units = memory_new((bytes.size + 1) * sizeof(UChar));
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    int32_t count = ucnv_toUChars(converter, units, (int32_t)bytes.size, bytes.bytes,
                                  (int32_t)bytes.size, &status);
    int32_t good = 0;
    while (good < count && units[good]) /* the last unit is always NUL */
        good++;
    unicode_add_utf16(utf8, units, good);
    free(units);
    return U_SUCCESS(status) && good == count;
}

static bool decode_other(Span bytes, const char *charset, Buffer *utf8, Problem *problem) {
    const char *name = find_converter(charset);
    UConverter *converter = name ? ucnv_open(name, &(UErrorCode){0}) : NULL;
    bool is_known = converter && is_plain(converter);
    bool is_whole = is_known && convert(converter, bytes, utf8);
    ucnv_close(converter);
    if (is_whole)
        return true;
    if (!is_known) {
        problem_set(problem, PROBLEM_MALFORMED_BODY, "%s is not a charset that this server reads. ",
                    wording_quote(charset).text);
        return problem_name_rule(problem, "unsupported_charset");
    }
    char fault[96];
    snprintf(fault, sizeof fault, "The text is not valid %s", charset);
    /* Some versions of `curl -d @file` stop at the first NUL, and others drop each one. */
    refuse_text_after((Span){utf8->data, utf8->size}, fault,
                      "With curl, send a file as --data-binary @file, not -d @file. ", problem);
    return problem_name_rule(problem, "wrong_charset");
}

Charset charset_of(Span bytes, const char *charset, size_t *mark_size) {
    int32_t size = 0;
    const char *marked =
        ucnv_detectUnicodeSignature(bytes.bytes, (int32_t)bytes.size, &size, &(UErrorCode){0});
    *mark_size = (size_t)size;
    Charset used = {"UTF-8"};
    if (marked || (charset && *charset))
        wording_fit(used.name, sizeof used.name, marked ? marked : charset);
    return used;
}

bool charset_encode(Span utf8, const char *charset, Buffer *bytes) {
    enum { MOST_BYTES_A_CHARACTER = 4 };
    UErrorCode status = U_ZERO_ERROR;
    const char *name = find_converter(charset);
    UConverter *converter = name ? ucnv_open(name, &status) : NULL;
    if (!converter)
        return false;
    size_t room = MOST_BYTES_A_CHARACTER * (utf8.size + 1);
    char *encoded = memory_resize(NULL, room);
    ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    int32_t size = ucnv_fromAlgorithmic(converter, UCNV_UTF8, encoded, (int32_t)room,
                                        utf8.size ? utf8.bytes : "", (int32_t)utf8.size, &status);
    ucnv_close(converter);
    if (U_SUCCESS(status))
        buffer_add(bytes, encoded, (size_t)size);
    free(encoded);
    return U_SUCCESS(status);
}

bool charset_decode(Span bytes, const char *charset, Buffer *utf8, Problem *problem) {
    size_t mark_size = 0;
    Charset used = charset_of(bytes, charset, &mark_size);
    bytes = span_skip(bytes, mark_size);
    if (ucnv_compareNames(used.name, "UTF-8") != 0)
        return decode_other(bytes, used.name, utf8, problem);
    /* Many clients label whatever they send as UTF-8, so that label counts for no more than none.
     */
    size_t valid = unicode_valid_size(bytes.bytes, bytes.size);
    buffer_add(utf8, bytes.bytes, valid);
    if (valid == bytes.size)
        return true;
    refuse_text_after(
        (Span){bytes.bytes, valid},
        bytes.bytes[valid]
            ? "The text is not valid UTF-8"
            : "The text may be UTF-16 without a byte-order mark, since it holds a NUL byte",
        "", problem);
    return problem_name_rule(problem, mark_size ? "wrong_charset" : "unknown_charset");
}
