/* Reading the OpenAPI description that is built into the server. Nothing here needs freeing. */
#ifndef MORPION_TESTS_ROUTES_DESCRIPTION_H
#define MORPION_TESTS_ROUTES_DESCRIPTION_H

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdbool.h>

/* A suite's .init and .fini. */
void description_load(void);
void description_free(void);

json_t *description(void);

/* Follows names separated by '/', and any $ref on the way. NULL if one is missing. */
json_t *member(json_t *value, const char *names);
/* The same for a text, with "" if it is missing. */
const char *member_text(json_t *value, const char *names);

bool list_has_text(const json_t *list, const char *text);

/* `method` is in lower case. */
void for_each_operation(void (*check)(const char *method, const char *path, json_t *operation));

#endif
