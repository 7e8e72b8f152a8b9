/* A name has three forms. It is *shown* as it was typed, give or take what nobody can see. It is
 * *folded* to find its owner, so that case and a keyboard's punctuation do not matter. And its
 * *likenesses* are the folded names that it could pass for, which no other new name may have. */
#include "api/names.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include "api/look_alikes.h"
#include "api/staff_names.h"
#include "api/unicode.h"
#include "api/wording.h"

#define NAME_RULE                                                                                  \
    "A name has 1 to 32 characters: letters, marks and digits of any script (at least one letter " \
    "or digit), inner spaces and _ - . ' \u00B7"

static const char *const RESERVED_PREFIXES[] = {"computer-", "guest-", "deleted-", NULL};

/* The plain form of a space or a punctuation mark that names may hold; otherwise 0. The lists are
 * what keyboards type for an apostrophe and for a middle dot; then the dot and the underscore, and
 * three signs without which some Tibetan, Hebrew and Chinese names cannot be written. */
static int32_t plain_punctuation(int32_t character) {
    if (u_charType(character) == U_SPACE_SEPARATOR)
        return ' ';
    if (u_hasBinaryProperty(character, UCHAR_DASH))
        return '-';
    if (u_strchr32(u"'’‘‛′´`＇ʼʻ\u05F3\u055A", character))
        return '\'';
    if (u_strchr32(u"·・･‧", character))
        return U'·';
    return u_strchr32(u".．_＿\u0F0B\u05F4〇", character) ? character : 0;
}

static bool is_invisible(int32_t character) {
    return u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

static int32_t make_plain(int32_t character) {
    if (character < 0x80 && character != '`')
        return character;
    int32_t plain = plain_punctuation(character);
    return plain || is_invisible(character) ? plain : character;
}

static Buffer copy_trimmed(const char *text) {
    return unicode_copy_name(unicode_trim(text, strlen(text)));
}

/* Characters are replaced both whole and in their parts, since each can hide something: ´ comes
 * apart as a space and an accent, and ŉ as an apostrophe and an n. */
static Buffer take_apart(const char *text, int32_t (*replace)(int32_t character)) {
    Buffer parts = copy_trimmed(text);
    unicode_replace(&parts, replace);
    if (!unicode_is_ascii(parts.data)) {
        unicode_normalise(&parts, UNICODE_NFKD);
        unicode_replace(&parts, replace);
    }
    return parts;
}

/* A page shows a run of spaces as one, so their number tells no names apart. */
static bool copy_single_spaced(Span text, char folded[NAME_FOLDED_SIZE]) {
    size_t size = 0, at = 0;
    for (; at < text.size && size < NAME_FOLDED_SIZE - 1; at++)
        if (!span_starts_with(span_skip(text, at), "  "))
            folded[size++] = text.bytes[at];
    folded[size] = '\0';
    return size > 0 && at == text.size;
}

/* It is trimmed again at the end, since dropping an invisible character can bare an outer space. */
bool name_fold(const char *text, char folded[NAME_FOLDED_SIZE]) {
    Buffer name = take_apart(text, make_plain);
    unicode_normalise(&name, UNICODE_FOLDED);
    bool fits = copy_single_spaced(unicode_trim(name.data, name.size), folded);
    buffer_free(&name);
    return fits;
}

bool likenesses_include(const Likenesses *likenesses, const char *folded) {
    for (int i = 0; i < likenesses->count; i++)
        if (strcmp(folded, likenesses->items[i]) == 0)
            return true;
    return false;
}

static void add_likeness(Likenesses *likenesses, const char *text) {
    char *next = likenesses->items[likenesses->count];
    if (name_fold(text, next) && !likenesses_include(likenesses, next))
        likenesses->count++;
}

static int32_t make_alike(int32_t character) {
    return look_alike_of(make_plain(character));
}

/* Each bit of `choices` says whether a stroke is read as an l or as an I. Strokes beyond the free
 * ones follow the last of those. Returns the number of bits that it used. */
static int add_reading(Likenesses *likenesses, const char *shape, unsigned choices) {
    Buffer read = {0};
    buffer_text(&read, shape);
    int used = 0;
    for (char *stroke = read.data; (stroke = strchr(stroke, LOOK_ALIKE_STROKE));) {
        used += used < NAME_FREE_STROKES;
        *stroke = choices >> (used - 1) & 1 ? 'l' : 'i';
    }
    add_likeness(likenesses, read.data);
    buffer_free(&read);
    return used;
}

void name_likenesses(const char *name, Likenesses *likenesses) {
    likenesses->count = 0;
    add_likeness(likenesses, name);
    if (unicode_is_ascii(name))
        return;
    Buffer shape = take_apart(name, make_alike);
    int strokes = add_reading(likenesses, shape.data, 0);
    for (unsigned choices = 1; choices < 1U << strokes; choices++)
        add_reading(likenesses, shape.data, choices);
    buffer_free(&shape);
    /* In lower case it is the same name, but has other look-alikes: ν is like v, and Ν like N. */
    shape = take_apart(likenesses->items[0], make_alike);
    add_reading(likenesses, shape.data, 0);
    buffer_free(&shape);
}

static bool is_in_a_word(int32_t character) {
    return u_isalnum(character) || U_GET_GC_MASK(character) & U_GC_M_MASK;
}

/* Persian and the scripts of India need a joiner or a non-joiner after some letters. */
static bool is_allowed(int32_t character, int32_t previous) {
    if (u_hasBinaryProperty(character, UCHAR_JOIN_CONTROL))
        return previous >= 0x80 && is_in_a_word(previous);
    return is_in_a_word(character) || plain_punctuation(character);
}

static bool refuse_character(Span bytes, int32_t character, const char *field, Problem *problem) {
    int shown = u_isgraph(character) ? (int)bytes.size : 0;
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
        has_letter |= u_isalnum(character) && !is_invisible(character);
        at += bytes.size;
    }
    return has_letter ||
           problem_field(problem, field, "%s has no visible letter or digit. " NAME_RULE,
                         wording_quote(name).text);
}

static bool check_folded(const char *name, const char *field, Problem *problem) {
    if (!name_fold(name, (char[NAME_FOLDED_SIZE]){0}))
        return problem_field(problem, field,
                             "The name is too long once its ligatures are spelt out. Shorten it.");
    Likenesses likenesses;
    name_likenesses(name, &likenesses);
    for (const char *const *prefix = RESERVED_PREFIXES; *prefix; prefix++)
        for (int i = 0; i < likenesses.count; i++)
            if (span_starts_with(span_of(likenesses.items[i]), *prefix))
                return problem_field(
                    problem, field,
                    "Names that start with \"%s\", or look as if they did, are the "
                    "server's. Choose one that starts otherwise.",
                    *prefix);
    for (int i = 0; i < likenesses.count; i++)
        if (staff_name_is_one(likenesses.items[i]))
            return problem_field(problem, field,
                                 "The name could pass for somebody who runs the site, so it is "
                                 "the server's. Choose another.") ||
                   problem_name_rule(problem, "reserved_name");
    return true;
}

/* Hints of direction, soft hyphens and byte-order marks come along when a name is copied, and are
 * no part of it. Overrides of direction stay, to be refused: nobody uses them but to deceive. */
static int32_t drop_stray(int32_t character) {
    UCharDirection direction = u_charDirection(character);
    bool is_hint = u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) &&
                   direction != U_LEFT_TO_RIGHT_OVERRIDE && direction != U_RIGHT_TO_LEFT_OVERRIDE;
    return is_hint || character == U'\u00AD' || character == U'\uFEFF' ? 0 : character;
}

bool name_check(const char *text, const char *field, char name[NAME_TEXT_SIZE], Problem *problem) {
    size_t size = strlen(text);
    if (unicode_valid_size(text, size) < size)
        return problem_field(problem, field, "The name is not valid UTF-8. " NAME_RULE);
    if (unicode_trim(text, size).size > UNICODE_LONGEST_NAME)
        return problem_field(problem, field, "The name is too long. " NAME_RULE);
    Buffer tidied = copy_trimmed(text);
    unicode_replace(&tidied, drop_stray);
    Buffer shown = copy_trimmed(tidied.data);
    unicode_normalise(&shown, UNICODE_NFC);
    bool ok =
        check_characters(shown.data, field, problem) && check_folded(shown.data, field, problem);
    if (ok)
        memcpy(name, shown.data, shown.size + 1);
    buffer_free(&tidied);
    buffer_free(&shown);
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
        character = is_allowed(character, previous) && plain_punctuation(character) != ' '
                        ? character
                        : ' ';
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
