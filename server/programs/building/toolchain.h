/* Finding a language's compiler or interpreter on this machine.
 *
 * What is on PATH is often only a shim, of pyenv, nvm or rustup, that needs its owner's home
 * folder. So the table's `find` runs outside the sandbox, and asks the toolchain where it really
 * is. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_TOOLCHAIN_H
#define MORPION_SERVER_PROGRAMS_BUILDING_TOOLCHAIN_H

#include "server/programs/building/build.h"
#include "server/programs/building/languages.h"
#include "server/programs/building/words.h"

typedef struct {
    char *tool;  /* the program's path, or NULL if the machine lacks it */
    Words paths; /* what a sandbox must show besides /usr */
} Toolchain;

/* Runs `find` in `folder`. Gives BUILD_READY, BUILD_LACKS_LANGUAGE, or BUILD_TROUBLE with a line in
 * the log. */
BuildStatus toolchain_find(Toolchain *toolchain, const Language *language, const char *folder,
                           Buffer *log);
void toolchain_free(Toolchain *toolchain);

#endif
