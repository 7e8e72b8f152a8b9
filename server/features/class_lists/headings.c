#include "server/features/class_lists/headings.h"

#include <stdlib.h>

#include "api/unicode.h"

/* Words that say whose it is, as in "Student number". By themselves they head the names. */
static const char PEOPLE[] = " student students pupil learner participant etudiant etudiante "
                             "etudiants eleve eleves apprenant candidat ";
/* Words that only join the others, and the ends of "student's" and "étudiant(e)". */
static const char JOINERS[] = " d l de du of the and et your votre s e ";

/* The other words of a heading, run together. */
static const char *const HEADINGS[COLUMN_OTHER] = {
    [COLUMN_NAME] =
        " name names fullname displayname label nom noms nomcomplet nomprenom prenomnom "
        "firstlastname lastfirstname firstnamelastname lastnamefirstname studentname "
        "identite ",
    [COLUMN_FIRST_NAME] = " firstname firstnames first givenname givennames forename forenames "
                          "prenom prenoms ",
    [COLUMN_LAST_NAME] = " lastname last surname familyname nomfamille nomusage ",
    [COLUMN_ID] = " id externalid idnumber idno identifier number no nr num n numero identifiant "
                  "matricule numeromatricule numeroidentification ine studentid studentnumber "
                  "studentno sisid ",
    [COLUMN_PLAYER] = " player playername joueur joueuse nomjoueur ",
};

/* Each word of a list has a space on either side. */
static bool is_among(const char *word, const char *list) {
    size_t size = strlen(word);
    for (const char *at = list; size && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

ColumnKind heading_kind(const char *heading) {
    char *words = unicode_words(heading), key[64] = "";
    bool names_a_person = false;
    for (char *rest = words, *word; (word = strsep(&rest, " "));) {
        if (is_among(word, PEOPLE))
            names_a_person = true;
        else if (!is_among(word, JOINERS))
            strncat(key, word, sizeof key - strlen(key) - 1);
    }
    free(words);
    if (!*key && names_a_person)
        return COLUMN_NAME;
    ColumnKind kind = COLUMN_NAME;
    while (kind < COLUMN_OTHER && !is_among(key, HEADINGS[kind]))
        kind++;
    return kind;
}
