/* All that follows from a handed-in file and the table alone: which files to write, in what
 * language they are, and what goes in the blanks of its commands. It touches no disk. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_RECIPE_H
#define MORPION_SERVER_PROGRAMS_BUILDING_RECIPE_H

#include "server/programs/building/command.h"
#include "server/programs/building/files.h"
#include "server/programs/building/languages.h"

/* All zeroes is empty. */
typedef struct {
    Files files;
    const Language *language; /* once it is known */
    bool is_of_no_language;   /* it has failed for that reason */
    Blanks blanks;            /* all but `tool` and `memory_mb` */
    Buffer hint;              /* for the log, if the build should fail */
    Buffer main_class;
} Recipe;

/* False has said why in the log. Either way, free it. */
bool recipe_make(Recipe *recipe, const Languages *languages, Span file, const char *filename,
                 Buffer *log);
void recipe_free(Recipe *recipe);

#endif
