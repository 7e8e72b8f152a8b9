/* From a file that somebody has handed in to a program that is ready to play. docs/languages.md
 * says what becomes of each kind of file. The steps, each in a file of its own:
 *
 *   unpacking.h  turns the file into a list of files in memory, and refuses what is no program
 *   recipe.h     finds the main file, and so the language and its commands (languages.h)
 *   toolchain.h  finds that language's compiler on this machine
 *   folders.h    writes the files to a private folder, where the sandbox builds them
 *
 * building.c leads a file through those, and cache.h keeps the result. Any thread may call these
 * functions. All that find or run a toolchain come after guard_start and awake_start. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_BUILDING_H
#define MORPION_SERVER_PROGRAMS_BUILDING_BUILDING_H

#include "api/unicode.h"
#include "server/programs/building/build.h"

#define LANGUAGES_FLAG                                                                             \
    { "languages", "FILE", "a JSON file that adds to the table of languages, or changes it" }

typedef struct Builder Builder;

/* `languages_file` may be NULL. If the result is, `why` has a sentence. It runs no toolchain. */
Builder *building_open(const char *languages_file, Buffer *why);
/* Removes all that was built. Takes NULL. */
void building_close(Builder *builder);

/* The names of those that this machine has, then NULL. */
const char *const *building_languages(Builder *builder);
/* Whether the name ends as a language's files do, or as an archive. */
bool building_takes(const Builder *builder, const char *filename);

/* Never NULL. `bounds` are those of its games. The wait ends early when `wake` (a descriptor, or
 * -1) is readable. The same file is built only once, however many ask for it. */
const Build *building_make(Builder *builder, Span file, const char *filename, const Bounds *bounds,
                           bool is_sandboxed, int wake);
/* The same for a file on this machine. */
const Build *building_make_path(Builder *builder, const char *path, const Bounds *bounds,
                                bool is_sandboxed, int wake);
/* For a file that runs as it is: a copy of it, alone in a sandbox. It has no language. */
const Build *building_copy_executable(Builder *builder, const char *path, const Bounds *bounds,
                                      int wake);
/* What building_make gave for a sandbox and the file with this SHA-256 (in small hex), if that is
 * still kept; or NULL. It waits for nothing. */
const Build *building_find(Builder *builder, const char *sha256, const char *filename,
                           const Bounds *bounds);
/* Until then, its folder and its texts are kept. Takes NULL. */
void building_release(Builder *builder, const Build *build);

#endif
