/* Players' names. */
#include "api/names.h"
#include "api/unicode.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(char *text, size_t size) {
    (void)size;
    char name[NAME_TEXT_SIZE], again[NAME_TEXT_SIZE];
    char as_sent[NAME_FOLDED_SIZE], as_shown[NAME_FOLDED_SIZE];
    Problem problem = {0};
    bool folds = name_fold(text, as_sent);
    if (!name_check(text, "name", name, &problem)) {
        check_refusal(&problem);
        return;
    }
    check(*name && unicode_count(name, strlen(name)) <= NAME_MAX_CHARACTERS);
    check(name_check(name, "name", again, &problem) && strcmp(name, again) == 0);
    /* A player signs in with what they typed, and others find them by what is shown. */
    check(folds && name_fold(name, as_shown) && strcmp(as_sent, as_shown) == 0);
    check(strncmp(as_shown, "computer-", 9) != 0 && strncmp(as_shown, "guest-", 6) != 0 &&
          strncmp(as_shown, "deleted-", 8) != 0);
    Likenesses likenesses;
    name_likenesses(name, &likenesses);
    check(likenesses_include(&likenesses, as_shown));
}
