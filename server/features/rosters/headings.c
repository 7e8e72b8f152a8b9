#include "server/features/rosters/headings.h"

#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"

/* Those that say whose it is, or join the others. */
static const char *const FILLERS[] = {
    "student",   "students", "pupil",  "learner",   "participant", "etudiant", "etudiante",
    "etudiants", "eleve",    "eleves", "apprenant", "candidat",    "s",        "e",
    "d",         "l",        "de",     "du",        "of",          "the",      "and",
    "et",        "your",     "votre",  NULL};

/* What is left, run together. */
static const char *const HEADINGS[COLUMN_OTHER][24] = {
    [COLUMN_NAME] = {"name", "names", "fullname", "displayname", "label", "nom", "noms",
                     "nomcomplet", "nomprenom", "prenomnom", "firstlastname", "lastfirstname",
                     "firstnamelastname", "lastnamefirstname", "studentname", "identite"},
    [COLUMN_FIRST_NAME] = {"firstname", "firstnames", "first", "givenname", "givennames",
                           "forename", "forenames", "prenom", "prenoms"},
    [COLUMN_LAST_NAME] = {"lastname", "last", "surname", "familyname", "nomfamille", "nomusage"},
    [COLUMN_ID] = {"id",
                   "externalid",
                   "idnumber",
                   "idno",
                   "identifier",
                   "number",
                   "no",
                   "nr",
                   "num",
                   "n",
                   "numero",
                   "identifiant",
                   "matricule",
                   "numeromatricule",
                   "numeroidentification",
                   "ine",
                   "studentid",
                   "studentnumber",
                   "studentno",
                   "sisid"},
    [COLUMN_PLAYER] = {"player", "playername", "joueur", "joueuse", "nomjoueur"},
};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}

/* Any other script makes a word that is nobody's. */
static bool is_in_a_word(const char *at) {
    return (*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9') ||
           ((*at & 0x80) && strncmp(at, "°", 2) != 0 && strncmp(at - 1, "°", 2) != 0);
}

ColumnKind heading_kind(const char *heading) {
    char *plain = unicode_plain(heading), key[64] = "";
    Buffer words = {0};
    buffer_format(&words, " %s", plain);
    for (size_t i = 1; i < words.size; i++)
        plain[i - 1] = is_in_a_word(words.data + i) ? words.data[i] : ' ';
    bool has_person = false;
    for (char *rest = plain, *word; (word = strsep(&rest, " "));) {
        if (is_among(word, FILLERS))
            has_person |= strlen(word) > strlen("your") && strcmp(word, "votre") != 0;
        else
            strncat(key, word, sizeof key - strlen(key) - 1);
    }
    free(plain);
    buffer_free(&words);
    ColumnKind kind = COLUMN_NAME;
    while (kind < COLUMN_OTHER && !is_among(key, HEADINGS[kind]))
        kind++;
    return !*key && has_person ? COLUMN_NAME : kind;
}
