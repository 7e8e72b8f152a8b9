/* Changing the names and texts in the body of a stored message. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_BODIES_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_BODIES_H

#include <jansson.h>
#include <stdbool.h>

/* With more digits than a double has, a rating's 1662.31 would come back as 1662.3099999999999. */
#define BODY_DUMP_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* NULL if it is damaged, which the functions below take too. */
json_t *body_parse(const char *text);
/* Frees the body, and puts its text in place of the one that it came from. False if they are the
 * same. */
bool body_store_in(json_t *body, char **text);

/* For a member of the `data`, or of an object in that. It only ever replaces a text, so what the
 * recipient was not shown stays null. `text` may be NULL. */
void body_replace_text(json_t *body, const char *object, const char *member, const char *text);

/* Gives what is to stand in the place of a player's name, or NULL to keep it. */
typedef const char *(*Renamer)(const char *name, void *context);

void body_replace_names(json_t *body, Renamer renamer, void *context);

#endif
