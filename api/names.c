#include "api/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "api/look_alikes.h"
#include "api/name_marks.h"
#include "api/unicode.h"
#include "api/wording.h"
#include "common/memory.h"

#define NAME_RULE                                                                                  \
    "A name has 1 to 32 characters: letters, marks and digits of any script (at least one letter " \
    "or digit), inner spaces and _ - . ' \u00B7"

/* No spelling of a name is longer, and normalising a run of marks takes quadratic time. */
enum { LONGEST_SPELLING = 1024 };

static const char *const RESERVED_PREFIXES[] = {"computer-", "guest-", "deleted-"};

enum { TAKEN_APART = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE };

/* Trims and maps the text. `replace`, unless NULL, sees each character first. The caller frees the
 * result; NULL if the text is NULL, too long or not UTF-8. */
static char *normalise(const char *text, int options, utf8proc_custom_func replace) {
    if (!text)
        return NULL;
    Span span = unicode_trim(text, strlen(text));
    utf8proc_uint8_t *mapped = NULL;
    if (span.size <= LONGEST_SPELLING)
        utf8proc_map_custom((const utf8proc_uint8_t *)span.bytes, (utf8proc_ssize_t)span.size,
                            &mapped, (utf8proc_option_t)(options | UTF8PROC_STABLE), replace, NULL);
    return (char *)mapped;
}

static int32_t make_plain(int32_t character, void *context) {
    (void)context;
    int32_t plain = name_mark_plain(character);
    return plain ? plain : character;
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
    char *visible = normalise(text, TAKEN_APART, make_plain);
    char *caseless =
        normalise(visible, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
    bool fits = copy_single_spaced(caseless ? caseless : "", folded);
    free(visible);
    free(caseless);
    return fits;
}

bool name_respell(char folded[NAME_FOLDED_SIZE], int spelling) {
    static const int32_t APOSTROPHES[NAME_SPELLINGS] = {'\'', 0x02BC, 0x02BB};
    Buffer respelt = {0};
    for (size_t at = 0, size = strlen(folded); at < size;) {
        int32_t character;
        at += unicode_read(folded + at, size - at, &character);
        for (int i = 0; i < NAME_SPELLINGS; i++)
            character = character == APOSTROPHES[i] ? APOSTROPHES[spelling] : character;
        unicode_add(&respelt, character);
    }
    bool changed =
        respelt.data && respelt.size < NAME_FOLDED_SIZE && strcmp(respelt.data, folded) != 0;
    if (changed)
        memcpy(folded, respelt.data, respelt.size + 1);
    buffer_free(&respelt);
    return changed;
}

static int32_t make_alike(int32_t character, void *context) {
    return look_alike_of(make_plain(character, context));
}

/* Reads each stroke as an I or an l, by a bit of `choices`. Any further ones follow the last. */
static bool read_strokes(const char *shape, unsigned choices, char outline[NAME_FOLDED_SIZE]) {
    char *read = memory_copy_text(shape);
    int index = 0;
    for (char *stroke = read; (stroke = strchr(stroke, LOOK_ALIKE_STROKE));) {
        *stroke = choices >> index & 1 ? 'l' : 'i';
        index += index < NAME_FREE_STROKES - 1;
    }
    bool fits = name_fold(read, outline);
    free(read);
    return fits;
}

/* Letters are replaced both whole and taken apart: some resemble what their parts do not. */
void name_outlines(const char *name, Outlines *outlines) {
    char *parts = normalise(name, TAKEN_APART, make_alike);
    char *shape = normalise(parts, TAKEN_APART, make_alike);
    int strokes = 0;
    for (const char *at = shape; at && *at && strokes < NAME_FREE_STROKES; at++)
        strokes += *at == LOOK_ALIKE_STROKE;
    outlines->count = 0;
    for (unsigned choices = 0; shape && choices < 1U << strokes; choices++)
        outlines->count += read_strokes(shape, choices, outlines->items[outlines->count]);
    free(parts);
    free(shape);
}

static bool is_letter_or_digit(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

static bool is_in_a_word(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return is_letter_or_digit(character) ||
           (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME);
}

static bool is_allowed(int32_t character, int32_t previous) {
    if (name_mark_is_joiner(character))
        return previous >= 0x80 && is_in_a_word(previous);
    return is_in_a_word(character) || name_mark_plain(character);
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
    int32_t character = 0;
    for (size_t at = 0; at < size;) {
        int32_t previous = character;
        Span bytes = {name + at, unicode_read(name + at, size - at, &character)};
        if (!is_allowed(character, previous))
            return refuse_character(bytes, character, field, problem);
        has_letter |= is_letter_or_digit(character) && !utf8proc_get_property(character)->ignorable;
        at += bytes.size;
    }
    return has_letter ||
           problem_field(problem, field, "%s has no visible letter or digit. " NAME_RULE,
                         wording_quote(name).text);
}

static const char *find_reserved_prefix(const Outlines *outlines) {
    for (size_t i = 0; i < sizeof RESERVED_PREFIXES / sizeof *RESERVED_PREFIXES; i++)
        for (int j = 0; j < outlines->count; j++)
            if (strncmp(outlines->items[j], RESERVED_PREFIXES[i], strlen(RESERVED_PREFIXES[i])) ==
                0)
                return RESERVED_PREFIXES[i];
    return NULL;
}

static bool check_folded(const char *name, const char *field, Problem *problem) {
    char folded[NAME_FOLDED_SIZE];
    if (!name_fold(name, folded))
        return problem_field(problem, field,
                             "The name is too long once its ligatures are spelt out. Shorten it.");
    Outlines outlines;
    name_outlines(name, &outlines);
    const char *prefix = find_reserved_prefix(&outlines);
    return !prefix || problem_field(problem, field,
                                    "Names that start with \"%s\", or look as if they did, are the "
                                    "server's. Choose one that starts otherwise.",
                                    prefix);
}

/* The caller frees the result; NULL if the text is too long. */
static char *tidy(const char *text, size_t size) {
    Buffer kept = {0};
    buffer_text(&kept, "");
    for (size_t at = 0; at < size;) {
        int32_t character;
        at += unicode_read(text + at, size - at, &character);
        if (!name_mark_is_stray(character))
            unicode_add(&kept, character);
    }
    bool fits = unicode_trim(text, size).size <= LONGEST_SPELLING;
    char *composed = fits ? normalise(kept.data, UTF8PROC_COMPOSE, NULL) : NULL;
    buffer_free(&kept);
    return composed;
}

bool name_check(const char *text, const char *field, char name[NAME_TEXT_SIZE], Problem *problem) {
    size_t size = strlen(text);
    if (unicode_valid_size(text, size) < size)
        return problem_field(problem, field, "The name is not valid UTF-8. " NAME_RULE);
    char *composed = tidy(text, size);
    if (!composed)
        return problem_field(problem, field, "The name is too long. " NAME_RULE);
    bool ok = check_characters(composed, field, problem) && check_folded(composed, field, problem);
    if (ok)
        memcpy(name, composed, strlen(composed) + 1);
    free(composed);
    return ok;
}

bool name_derive(const char *text, int number, char name[NAME_TEXT_SIZE]) {
    char suffix[16] = "";
    size_t room = NAME_MAX_CHARACTERS -
                  (number > 1 ? (size_t)snprintf(suffix, sizeof suffix, " %d", number) : 0);
    Buffer kept = {0};
    buffer_text(&kept, "");
    size_t count = 0, whole_words = 0, size = strlen(text);
    int32_t character, previous = ' ';
    for (size_t at = 0, step; at < size && (step = unicode_read(text + at, size - at, &character));
         at += step) {
        character =
            is_allowed(character, previous) && name_mark_plain(character) != ' ' ? character : ' ';
        if (character == ' ' && previous == ' ')
            continue;
        whole_words = character == ' ' ? kept.size : whole_words;
        if (count++ == room) {
            kept.size = whole_words ? whole_words : kept.size;
            break;
        }
        unicode_add(&kept, previous = character);
    }
    kept.size -= kept.size && kept.data[kept.size - 1] == ' ';
    bool has_any = kept.size;
    buffer_text(&kept, suffix);
    bool is_a_name = has_any && name_check(kept.data, "", name, &(Problem){0});
    buffer_free(&kept);
    return is_a_name;
}
