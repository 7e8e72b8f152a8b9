/* The spellings of a password. Keyboards differ in how they encode what looks the same, such as an
 * accent on its letter or after it. */
#ifndef MORPION_API_PASSWORDS_H
#define MORPION_API_PASSWORDS_H

enum { PASSWORD_MAX_SPELLINGS = 4 };

/* All differ. The first is the one to hash. The others are for hashes made of a password as it was
 * sent, before any was normalised. */
typedef struct {
    char *items[PASSWORD_MAX_SPELLINGS];
    int count;
} Spellings;

Spellings password_spellings(const char *password);
void password_spellings_free(Spellings *spellings);

#endif
