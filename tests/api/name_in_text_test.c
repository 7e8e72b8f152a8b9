#include <stdlib.h>

#include "api/name_in_text.h"
#include "tests/api/check.h"

Test(name_in_text, takes_out_whole_words_however_they_are_typed) {
    static const char *const CASES[][3] = {
        {"Ann", "ann, ANN's and (Ann)", "…, …'s and (…)"},
        {"Ann", "Anna, Joann, ann_2 and ann2", NULL},
        {"Ann", "", NULL},
        {"Ann Lee", "for ann \u00A0lee!", "for …!"},
        {"Zoé", "ZOE\u0301 et zoé", "… et …"},
        {"Zoe", "Zoé et Zoe\u0301", NULL},
        {"Weiß", "WEISS-Pokal", "…-Pokal"},
        {"Weis", "Weiß", NULL},
        {"O'Neil-Day", "o’neil–day won", "… won"},
        {"ann", "a\u200Bnn or ＡＮＮ", "… or …"},
        {"李小龍", "这是李小龍的比赛", "这是…的比赛"},
        {"a.b", "a.b axb", "… axb"},
        {"ann", "\xFF ann", "\xFF …"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char *left = name_take_out(CASES[i][1], CASES[i][0]);
        cr_expect_str_eq(left ? left : "unchanged", CASES[i][2] ? CASES[i][2] : "unchanged");
        free(left);
    }
}
