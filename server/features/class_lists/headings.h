/* What a class list's column holds, by its heading in English or French. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_HEADINGS_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_HEADINGS_H

typedef enum {
    COLUMN_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_ID,
    COLUMN_PLAYER,
    COLUMN_OTHER
} ColumnKind;

/* Case, accents, spaces, punctuation, and words such as "student" do not matter. */
ColumnKind heading_kind(const char *heading);

#endif
