#include "server/features/class_lists/words.h"

#include <ctype.h>
#include <stdlib.h>

#include "api/unicode.h"

enum { LONGEST_PHRASE = 128 }; /* in bytes */

#define DIGITS "0123456789"

/* Words that say whose it is, as in "Student number". */
static const char PUPILS[] = " student students pupil pupils learner learners participant "
                             "participants etudiant etudiante etudiants eleve eleves apprenant "
                             "apprenants candidat ";
/* Words that only join the others, and the ends of "student's" and "étudiant(e)". */
static const char JOINERS[] = " d l de du of the and et your votre s e ";

bool word_is_among(const char *word, const char *list) {
    size_t size = strlen(word);
    for (const char *at = list; size && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

static void add_word(Phrase *phrase, const char *word) {
    enum { MOST_DIGITS = 6 };
    phrase->word_count++;
    if (!word[strspn(word, DIGITS)]) {
        phrase->has_number = true;
        phrase->number = strlen(word) <= MOST_DIGITS ? (int)strtol(word, NULL, 10) : 0;
    } else if (word_is_among(word, PUPILS)) {
        phrase->names_a_pupil = true;
    } else if (!word_is_among(word, JOINERS)) {
        strncat(phrase->key, word, sizeof phrase->key - strlen(phrase->key) - 1);
    }
}

Phrase phrase_of(const char *cell) {
    Phrase phrase = {0};
    if (strlen(cell) > LONGEST_PHRASE || !cell_has_letter(cell))
        return phrase;
    char *words = unicode_words(cell);
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        if (*word)
            add_word(&phrase, word);
    free(words);
    return phrase;
}

bool phrase_counts_pupils(const Phrase *phrase, const char *cell) {
    return phrase->names_a_pupil && !*phrase->key && isdigit((unsigned char)*cell);
}

bool cell_has_word_among(const char *cell, const char *list) {
    char *words = unicode_words(cell);
    bool is_found = false;
    for (char *rest = words, *word; !is_found && (word = strsep(&rest, " "));)
        is_found = word_is_among(word, list);
    free(words);
    return is_found;
}

bool cells_are_alike(const char *a, const char *b) {
    if (!*a || strlen(a) > LONGEST_PHRASE || strlen(b) > LONGEST_PHRASE)
        return *a && !strcmp(a, b);
    char *plain_a = unicode_plain(a), *plain_b = unicode_plain(b);
    bool are_alike = !strcmp(plain_a, plain_b);
    free(plain_a);
    free(plain_b);
    return are_alike;
}

/* As " ada martin ". */
static Buffer spaced_words(const char *cell) {
    Buffer spaced = {0};
    buffer_text(&spaced, " ");
    char *words = unicode_words(cell);
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        if (*word)
            buffer_format(&spaced, "%s ", word);
    free(words);
    return spaced;
}

bool cell_has_more_than(const char *whole, const char *part) {
    Buffer all = spaced_words(whole), some = spaced_words(part);
    bool has_more = some.size > 1 && all.size > some.size && strstr(all.data, some.data);
    buffer_free(&all);
    buffer_free(&some);
    return has_more;
}

bool cell_has_digit(const char *cell) {
    return strpbrk(cell, DIGITS);
}

bool cell_has_letter(const char *cell) {
    while (*cell && isascii(*cell) && !isalpha((unsigned char)*cell))
        cell++;
    return *cell;
}
