/* The parts of a problem's detail: what a user sent, and what they could have sent. */
#ifndef MORPION_API_WORDING_H
#define MORPION_API_WORDING_H

#include <stddef.h>

/* Copies the text. One that is too long is cut between characters, and ends in "...". */
void wording_fit(char *to, size_t to_size, const char *text);

typedef struct {
    char text[64];
} Quote;

/* A user's text in double quotes, cut short enough to leave room for the advice after it.
 * `wording_quote(name).text` lasts until the end of the statement. */
Quote wording_quote(const char *text);

/* Collects the names that were allowed in place of `given`. Start with only `given` set. */
typedef struct {
    const char *given;
    char names[220]; /* as "x, o, random" */
    char guess[80];  /* as " Did you mean \"random\"?", or "" if nothing is near */
    size_t guess_distance;
} Alternatives;

void alternatives_add(Alternatives *alternatives, const char *name);

/* Offers a member of another group as the guess, without listing it. */
void alternatives_add_nested(Alternatives *alternatives, const char *group, const char *name);

#endif
