/* Files that are handed in: the same bytes as an archive, a jar and Java's source. */
#include "server/programs/building/recipe.h"
#include "tests/fuzz/fuzz.h"

static void check_path(const char *path) {
    check(*path && *path != '/' && *path != '.' && !strstr(path, "/.") && !strstr(path, "//"));
    check(unicode_valid_size(path, strlen(path)) == strlen(path));
}

void fuzz_one(char *text, size_t size) {
    static const char *const NAMES[] = {"a.zip", "a.jar", "a.java"};
    static Languages languages;
    check(languages.count || languages_load(&languages, NULL, &(Buffer){0}));
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        Recipe recipe = {0};
        Buffer log = {0};
        bool is_good = recipe_make(&recipe, &languages, (Span){text, size}, NAMES[i], &log);
        check(is_good ? recipe.language && *recipe.blanks.main == '.' : log.size > 0);
        check(unicode_valid_size(log.data, log.size) == log.size);
        for (size_t j = 0; is_good && j < recipe.files.count; j++)
            check_path(recipe.files.items[j].path);
        recipe_free(&recipe);
        buffer_free(&log);
    }
}
