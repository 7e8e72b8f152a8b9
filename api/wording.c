#include "api/wording.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "api/unicode.h"

enum { LONGEST_GUESS = 32, FAR = 1000 };

void wording_fit(char *to, size_t to_size, const char *text) {
    size_t size = strnlen(text, to_size);
    const char *ending = size < to_size ? "" : "...";
    size = unicode_cut(text, size, to_size - 1 - strlen(ending));
    memcpy(to, text, size);
    memcpy(to + size, ending, strlen(ending) + 1);
}

Quote wording_quote(const char *text) {
    Quote quote = {"\""};
    wording_fit(quote.text + 1, sizeof quote.text - 2, text);
    quote.text[strlen(quote.text)] = '"';
    return quote;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters added, dropped, changed or swapped with their neighbour (Damerau-Levenshtein). */
static size_t count_edits(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t edits[LONGEST_GUESS + 1][LONGEST_GUESS + 1] = {0};
    for (size_t i = 0; i <= LONGEST_GUESS; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= a_size; i++) {
        for (size_t j = 1; j <= b_size; j++) {
            size_t best = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                              edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a_size][b_size];
}

/* A name without its unit, such as "initial" for "initial_ms", is near too. */
static size_t distance(const char *given, const char *name) {
    size_t given_size = strnlen(given, LONGEST_GUESS + 1), name_size = strlen(name);
    if (given_size > LONGEST_GUESS || name_size > LONGEST_GUESS)
        return FAR;
    size_t edits = count_edits(given, given_size, name, name_size);
    bool is_start = given_size >= 3 && strncasecmp(given, name, given_size) == 0;
    return is_start || edits <= MIN(name_size / 3, 2) ? edits : FAR;
}

void alternatives_add_nested(Alternatives *alternatives, const char *group, const char *name) {
    size_t edits = distance(alternatives->given, name);
    if (edits == FAR || (alternatives->guess[0] && edits >= alternatives->guess_distance))
        return;
    alternatives->guess_distance = edits;
    snprintf(alternatives->guess, sizeof alternatives->guess, " Did you mean \"%s\"%s%s%s?", name,
             group ? ", inside \"" : "", group ? group : "", group ? "\"" : "");
}

void alternatives_add(Alternatives *alternatives, const char *name) {
    size_t used = strlen(alternatives->names);
    snprintf(alternatives->names + used, sizeof alternatives->names - used, "%s%s",
             used ? ", " : "", name);
    alternatives_add_nested(alternatives, NULL, name);
}
