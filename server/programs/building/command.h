/* A command of the table of languages is a list of words with blanks, such as {main}. Filling them
 * in gives words again, and never text for a shell. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_COMMAND_H
#define MORPION_SERVER_PROGRAMS_BUILDING_COMMAND_H

#include <jansson.h>

#include "common/buffer.h"
#include "server/programs/building/words.h"

typedef struct {
    const char *tool; /* an absolute path */
    const char *main, *main_class;
    Words sources, parts;
    int memory_mb;
} Blanks;

/* Without `blanks`, only the built-in scripts are filled in. A NULL command has no words. False,
 * with a line in `why`, if there is no such blank. */
bool command_fill(const json_t *command, const Blanks *blanks, Words *words, Buffer *why);

/* The text of a file of built_in/, or NULL. */
const char *command_built_in(const char *name);

#endif
