#include "server/features/class_lists/headings.h"

#include <string.h>

#include "server/features/class_lists/words.h"

/* The keys of their phrases. Some kinds are told from these by a word such as "student". */
static const char *const KEYS[] = {
    [HEADING_NAME] = " name names fullname displayname label nom noms nomcomplet nomprenom "
                     "prenomnom firstlastname lastfirstname firstnamelastname lastnamefirstname "
                     "studentname identite ",
    [HEADING_OTHER_NAME] = " sortablename nomprenoms nomsprenoms prenomnomfamille "
                           "surnameforename surnamefirstname firstnamesurname whatisname "
                           "whatisfullname namefirstlast namelastfirst quelestnom quelesttonnom ",
    [HEADING_FIRST_NAME] = " firstname firstnames first givenname givennames forename forenames "
                           "prenom prenoms ",
    [HEADING_OTHER_FIRST_NAME] = " legalfirstname legalforename prenomusuel elepre ",
    [HEADING_LAST_NAME] = " lastname last surname familyname nomfamille ",
    [HEADING_USED_LAST_NAME] = " nomusage ",
    [HEADING_OTHER_LAST_NAME] = " legallastname legalsurname nomnaissance nompatronymique elenom ",
    [HEADING_EXTERNAL_ID] = " externalid ",
    [HEADING_ID_NUMBER] = " idnumber idno numeroidentification ",
    [HEADING_STUDENT_ID] = " studentid ",
    [HEADING_STUDENT_NUMBER] = " studentnumber studentno ",
    [HEADING_MATRICULE] = " matricule numeromatricule ",
    [HEADING_SIS_ID] = " sisid ",
    [HEADING_INE] = " ine ",
    [HEADING_ID] = " id ",
    [HEADING_IDENTIFIER] = " identifier identifiant ",
    [HEADING_NUMBER] = " number no nr num n numero ",
    [HEADING_CANVAS_ID] = " canvasuserid canvasid ",
    [HEADING_SCHOOL_ID] = " sisuserid idutilisateursis orgdefinedid codeorganisationnel "
                          "admissionnumber admissionno matriculationnumber nmatricule "
                          "nomatricule nidentification nip codenip elenoet noetab numetab ",
    [HEADING_NATIONAL_ID] = " idnational identifiantnational numeronational nnational numeroine "
                            "nine codeine elenonat upn ",
    [HEADING_SYSTEM_ID] = " sourcedid userid eleid ",
    [HEADING_EMAIL] = " email emailaddress mail mailaddress courriel adressecourriel adressemail "
                      "adresseemail adresseelectronique mel adressemel ",
    [HEADING_LOGIN] = " username login loginid sisloginid nomutilisateur ",
    [HEADING_PLAYER] = " player playername joueur joueuse nomjoueur ",
    [HEADING_PLAYER_ID] = " playerid ",
    [HEADING_ROLE] = " role roles roletype rolename usertype enrollmenttype type profil fonction "
                     "status statut ",
};

/* These are doubtful when they stand alone. */
static const char EVERYDAY_WORDS[] = " first last id ine nine nip mel number no nr num n email "
                                     "mail courriel login player joueur joueuse ";

static HeadingKind kind_of_key(const char *key) {
    for (HeadingKind kind = HEADING_NAME; kind <= HEADING_ROLE; kind++)
        if (word_is_among(key, KEYS[kind]))
            return kind;
    return HEADING_OTHER;
}

static HeadingKind kind_of(const Phrase *phrase, const char *cell) {
    /* Pronote heads the names in a grade book with their count. */
    if (phrase_counts_pupils(phrase, cell))
        return HEADING_OTHER_NAME;
    HeadingKind kind = kind_of_key(phrase->key);
    if (phrase->has_number)
        return kind == HEADING_FIRST_NAME && phrase->number == 1 ? HEADING_OTHER_FIRST_NAME
                                                                 : HEADING_OTHER;
    if (!phrase->names_a_pupil)
        return kind;
    if (!*phrase->key)
        return strchr(cell, '#') ? HEADING_SCHOOL_ID : HEADING_NAME;
    if (kind == HEADING_ID || kind == HEADING_IDENTIFIER)
        return HEADING_STUDENT_ID;
    return kind == HEADING_NUMBER ? HEADING_STUDENT_NUMBER : kind;
}

Heading heading_of(const char *cell) {
    Phrase phrase = phrase_of(cell);
    HeadingKind kind = kind_of(&phrase, cell);
    if (kind == HEADING_OTHER)
        return (Heading){kind};
    bool is_everyday_word = phrase.word_count == 1 && word_is_among(phrase.key, EVERYDAY_WORDS);
    bool is_only_a_pupil = !*phrase.key && kind != HEADING_SCHOOL_ID;
    return (Heading){kind, is_everyday_word || is_only_a_pupil || cell[strlen(cell) - 1] == ':'};
}
