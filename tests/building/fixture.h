/* What the tests of building share. All that it hands out goes when the test ends. */
#ifndef MORPION_TESTS_BUILDING_FIXTURE_H
#define MORPION_TESTS_BUILDING_FIXTURE_H

#include <criterion/criterion.h>

#include "server/programs/building/building.h"
#include "tests/support/files.h"
#include "tests/support/scope.h"

#define BUILDING_TEST(suite, name) Test(suite, name, .timeout = 120, .fini = scope_release)

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

#define expect_in(whole, part) require(strstr(whole, part), "no \"%s\" in: %s", part, whole)

typedef struct {
    const char *path, *content; /* a NULL content is `size` zeroes */
    size_t size;                /* if it is not the text's */
    enum { PLAIN, FOLDER, SYMBOLIC_LINK, HARD_LINK, PIPE } kind;
} Entry;

#define ENTRIES(...) ((const Entry[]){__VA_ARGS__, {0}})

/* The entries end with one that has no path. */
Span zip_of(const Entry entries[]);
Span tgz_of(const Entry entries[]);

/* Its builds are in the scratch directory. `table` is an operator's, with ' for ", or NULL. */
Builder *open_builder(const char *table);
/* The folders of builders in the scratch directory that fit `pattern`, such as "" or "/?*". */
size_t count_folders(const char *pattern);
/* Skips the test if this machine lacks the file's language. */
const Build *build(Builder *builder, const char *filename, Span file);
const Build *expect_build(Builder *builder, const char *filename, Span file, BuildStatus status);

/* The first line that it prints in the sandbox, once it has been sent one. */
const char *first_answer(const Build *build);

#endif
