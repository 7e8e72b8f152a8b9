/* What a class list's column holds, by its heading in English or French. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_HEADINGS_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_HEADINGS_H

#include <stdbool.h>

/* In each group of kinds, the better comes first. */
typedef enum {
    HEADING_OTHER,

    HEADING_NAME,
    HEADING_OTHER_NAME, /* as "Sortable name" */

    HEADING_FIRST_NAME,
    HEADING_OTHER_FIRST_NAME, /* as "Prénom 1" */

    HEADING_LAST_NAME,
    HEADING_USED_LAST_NAME, /* "Nom d'usage", which few pupils have */
    HEADING_OTHER_LAST_NAME,

    /* This order decides which id a pupil is stored under, and so is recognised by. To change it is
     * to make strangers of a whole class. A new heading therefore goes below HEADING_NUMBER. */
    HEADING_EXTERNAL_ID,
    HEADING_ID_NUMBER,
    HEADING_STUDENT_ID,
    HEADING_STUDENT_NUMBER,
    HEADING_MATRICULE,
    HEADING_SIS_ID,
    HEADING_INE,
    HEADING_ID,
    HEADING_IDENTIFIER,
    HEADING_NUMBER,    /* which may only count the rows */
    HEADING_CANVAS_ID, /* the same as "ID" in its grade book */
    HEADING_SCHOOL_ID,
    HEADING_NATIONAL_ID,
    HEADING_SYSTEM_ID,
    HEADING_EMAIL,
    HEADING_LOGIN,

    HEADING_PLAYER,
    HEADING_PLAYER_ID,
    HEADING_ROLE, /* or a status */
} HeadingKind;

typedef struct {
    HeadingKind kind;
    bool is_doubtful; /* it could as well be a value or a caption, as "Student", "No" or "Name:" */
} Heading;

/* Case, accents, spaces, punctuation, and words such as "student" do not matter. */
Heading heading_of(const char *cell);

static inline bool heading_is_of_names(HeadingKind kind) {
    return kind >= HEADING_NAME && kind <= HEADING_OTHER_LAST_NAME;
}

static inline bool heading_is_of_ids(HeadingKind kind) {
    return kind >= HEADING_EXTERNAL_ID && kind <= HEADING_LOGIN;
}

/* Whether it says in so many words that this is the list's id. */
static inline bool heading_is_plain_id(HeadingKind kind) {
    return kind >= HEADING_EXTERNAL_ID && kind <= HEADING_NUMBER;
}

/* Whether its column could tell who somebody is. */
static inline bool heading_tells_who(HeadingKind kind) {
    return kind != HEADING_OTHER && kind != HEADING_ROLE;
}

#endif
