/* Finding a person's name in what somebody has written. */
#ifndef MORPION_API_NAME_IN_TEXT_H
#define MORPION_API_NAME_IN_TEXT_H

/* What stands where a name was. It is one character, so no text grows past its limit. */
#define NAME_TAKEN_OUT "…"

/* A copy of the text with that in place of the name, wherever it is a whole word or several, in any
 * case and with any kind of apostrophe or hyphen. The caller frees it. NULL if it is not there. */
char *name_take_out(const char *text, const char *name);

#endif
