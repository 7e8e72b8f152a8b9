#include "api/staff_names.h"

#include <ctype.h>
#include <stdlib.h>

#include "api/unicode.h"

/* Long enough to occur in no other word. */
static const char *const TITLES[] = {"administrat", "moderator", "moderateur", "moderatrice",
                                     "moderation",  "webmaster", NULL};
/* These mislead as a whole name, or beside the site's. */
static const char *const OFFICES[] = {"admin",    "staff",    "support", "system",
                                      "official", "officiel", NULL};
/* These only beside the site's. */
static const char *const TEAMS[] = {"mod", "mods", "modo", "team", "equipe", NULL};

static bool is_among(Span text, const char *const *words) {
    for (; *words; words++)
        if (span_is_word(text, *words))
            return true;
    return false;
}

static bool ends_with(Span text, const char *end) {
    return text.size >= strlen(end) && span_is_word(span_skip(text, text.size - strlen(end)), end);
}

/* A digit before a letter stands for the letter that it looks like. Any other is only a number. */
static void read_digits(char *words) {
    for (char *c = words; *c; c++)
        if (isdigit((unsigned char)*c))
            *c = (char)(isalpha((unsigned char)c[1]) ? "oi eas t  "[*c - '0'] : ' ');
}

/* As in "adminbob" and "sysadmin", but not "badminton". */
static bool has_admin_word(const char *words) {
    for (const char *rest = words; *rest; rest += strspn(rest, " ")) {
        Span word = {rest, strcspn(rest, " ")};
        if (span_starts_with(word, "admin") || ends_with(word, "admin"))
            return true;
        rest += word.size;
    }
    return false;
}

static void drop_spaces(char *words) {
    char *kept = words;
    for (const char *c = words; *c; c++)
        if (*c != ' ')
            *kept++ = *c;
    *kept = '\0';
}

static bool is_an_office(Span letters) {
    Span rest = letters;
    if (span_starts_with(letters, "morpion"))
        rest = span_skip(letters, strlen("morpion"));
    else if (ends_with(letters, "morpion"))
        rest.size -= strlen("morpion");
    else
        return is_among(letters, OFFICES);
    return is_among(rest, OFFICES) || is_among(rest, TEAMS);
}

bool staff_name_is_one(const char *name) {
    char *words = unicode_words(name);
    bool is_bare_site = !strcmp(words, "morpion");
    read_digits(words);
    bool is_one = is_bare_site || has_admin_word(words);
    drop_spaces(words);
    for (const char *const *title = TITLES; *title; title++)
        is_one = is_one || strstr(words, *title);
    is_one = is_one || is_an_office(span_of(words));
    free(words);
    return is_one;
}
