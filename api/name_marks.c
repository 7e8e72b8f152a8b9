#include "api/name_marks.h"

#include <utf8proc.h>

#include "api/unicode.h"

/* Each begins with its plain form. None is a letter: those have always folded as themselves. */
static const char32_t *const FORMS[] = {
    U"'\u2019\u2018\u201B\u2032\u00B4`\uFF07\u05F3\u055A", /* to Hebrew's and Armenian's */
    U"-\u2010\u2011\u2012\u2013\u2014\u2212\uFF0D\u05BE\u058A\u30A0",
    U".\uFF0E",
    U"_\uFF3F",
    U"\u00B7\u30FB\uFF65\u2027", /* middle dots, as in Catalan, Japanese and Chinese */
    U"\u0F0B",                   /* between Tibetan's syllables */
    U"\u05F4",                   /* in Hebrew's abbreviations */
    U"\u3007",                   /* the ideographic zero, which is not classed as a digit */
};

int32_t name_mark_plain(int32_t character) {
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS)
        return ' ';
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++)
        if (unicode_is_among(character, FORMS[i]))
            return (int32_t)FORMS[i][0];
    return 0;
}

bool name_mark_is_joiner(int32_t character) {
    return unicode_is_among(character, U"\u200C\u200D");
}

/* Hints of direction, the soft hyphen and the byte-order mark. Not the overrides of direction,
 * which nobody uses but to deceive. */
bool name_mark_is_stray(int32_t character) {
    static const char32_t STRAYS[] = {0x200E, 0x200F, 0x061C, 0x202A, 0x202B, 0x202C, 0x2066,
                                      0x2067, 0x2068, 0x2069, 0x00AD, 0xFEFF, 0};
    return unicode_is_among(character, STRAYS);
}
