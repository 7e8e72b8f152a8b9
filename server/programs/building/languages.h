/* The table of languages: built_in/languages.json, with an operator's file laid over it.
 * docs/languages.md describes a row. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_LANGUAGES_H
#define MORPION_SERVER_PROGRAMS_BUILDING_LANGUAGES_H

#include <jansson.h>
#include <regex.h>

#include "common/buffer.h"

typedef struct Language {
    const char *name;
    const json_t *extensions, *find, *build, *run; /* lists of texts; `find` and `build` may lack */
    const struct Language *owner; /* whose name and toolchain it has: as a rule, itself */
    bool has_main_pattern;
    regex_t main_pattern;
} Language;

typedef struct {
    Language *items;
    size_t count;
    json_t *table;
} Languages;

/* `path` may be NULL. False has put a sentence in `why`. Either way, free them. */
bool languages_load(Languages *languages, const char *path, Buffer *why);
void languages_free(Languages *languages);

/* By the name's ending, in any letter case; or NULL. `extension`, unless NULL, gets that ending as
 * the table has it. */
const Language *languages_find(const Languages *languages, const char *filename,
                               const char **extension);

#endif
