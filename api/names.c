#include "api/names.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "api/unicode.h"
#include "api/wording.h"

#define NAME_RULE                                                                                  \
    "A name has 1 to 32 characters: letters, marks and digits of any script (at least one letter " \
    "or digit), inner spaces and _ - . '"

/* No spelling of a name is longer, and normalising a run of marks takes quadratic time. */
enum { LONGEST_SPELLING = 1024 };

static const char *const RESERVED_PREFIXES[] = {"computer-", "guest-", "deleted-"};

/* Trims and maps the text. The caller frees the result; NULL if it is too long or not UTF-8. */
static char *normalise(const char *text, int options) {
    Span span = unicode_trim(text, strlen(text));
    utf8proc_uint8_t *mapped = NULL;
    if (span.size <= LONGEST_SPELLING)
        utf8proc_map((const utf8proc_uint8_t *)span.bytes, (utf8proc_ssize_t)span.size, &mapped,
                     (utf8proc_option_t)(options | UTF8PROC_STABLE));
    return (char *)mapped;
}

/* A page shows a run of spaces as one, so their number tells no names apart. */
static bool copy_single_spaced(const char *text, char folded[NAME_FOLDED_SIZE]) {
    size_t size = 0;
    for (; *text && size < NAME_FOLDED_SIZE - 1; text++)
        if (text[0] != ' ' || text[1] != ' ')
            folded[size++] = *text;
    folded[size] = '\0';
    return size > 0 && !*text;
}

/* In two passes: marks must be in order before case is folded, since one of them (the Greek iota
 * subscript) folds to a letter, and dropping an invisible character can bare an outer space. */
bool name_fold(const char *text, char folded[NAME_FOLDED_SIZE]) {
    char *visible = normalise(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
    char *caseless =
        visible ? normalise(visible, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD) : NULL;
    bool fits = copy_single_spaced(caseless ? caseless : "", folded);
    free(visible);
    free(caseless);
    return fits;
}

static bool is_letter_or_digit(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

static bool is_allowed(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return is_letter_or_digit(character) ||
           (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) ||
           (character < 0x80 && strchr(" _-.'", character));
}

static bool refuse_character(Span bytes, int32_t character, const char *field, Problem *problem) {
    int shown = utf8proc_charwidth(character) > 0 ? (int)bytes.size : 0;
    return problem_field(problem, field, "The name cannot hold %.*s%sU+%04X%s. " NAME_RULE, shown,
                         bytes.bytes, shown ? " (" : "", (unsigned)character, shown ? ")" : "");
}

static bool check_characters(const char *name, const char *field, Problem *problem) {
    size_t size = strlen(name), count = unicode_count(name, size);
    if (count == 0 || count > NAME_MAX_CHARACTERS)
        return problem_field(problem, field, "The name has %zu characters. " NAME_RULE, count);
    bool has_letter = false;
    for (size_t at = 0; at < size;) {
        int32_t character;
        Span bytes = {name + at, unicode_read(name + at, size - at, &character)};
        if (!is_allowed(character))
            return refuse_character(bytes, character, field, problem);
        has_letter |= is_letter_or_digit(character) && !utf8proc_get_property(character)->ignorable;
        at += bytes.size;
    }
    return has_letter ||
           problem_field(problem, field, "%s has no visible letter or digit. " NAME_RULE,
                         wording_quote(name).text);
}

static bool check_folded(const char *name, const char *field, Problem *problem) {
    char folded[NAME_FOLDED_SIZE];
    if (!name_fold(name, folded))
        return problem_field(problem, field,
                             "The name is too long once its ligatures are spelt out. Shorten it.");
    for (size_t i = 0; i < sizeof RESERVED_PREFIXES / sizeof *RESERVED_PREFIXES; i++)
        if (strncmp(folded, RESERVED_PREFIXES[i], strlen(RESERVED_PREFIXES[i])) == 0)
            return problem_field(
                problem, field,
                "Names that start with \"%s\" are the server's. Choose one that starts otherwise.",
                RESERVED_PREFIXES[i]);
    return true;
}

bool name_check(const char *text, const char *field, char name[NAME_TEXT_SIZE], Problem *problem) {
    size_t size = strlen(text);
    if (unicode_valid_size(text, size) < size)
        return problem_field(problem, field, "The name is not valid UTF-8. " NAME_RULE);
    char *composed = normalise(text, UTF8PROC_COMPOSE);
    if (!composed)
        return problem_field(problem, field, "The name is too long. " NAME_RULE);
    bool ok = check_characters(composed, field, problem) && check_folded(composed, field, problem);
    if (ok)
        memcpy(name, composed, strlen(composed) + 1);
    free(composed);
    return ok;
}
