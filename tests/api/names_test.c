#include <stdlib.h>

#include "api/names.h"
#include "api/unicode.h"
#include "tests/api/check.h"

static void check_shown(const char *text, const char *expected) {
    char name[NAME_TEXT_SIZE];
    Problem problem = {0};
    cr_assert(name_check(text, "name", name, &problem), "%s: %s", text, problem.detail);
    cr_assert_str_eq(name, expected);
}

static void check_refused(const char *text, const char *part) {
    char name[NAME_TEXT_SIZE];
    Problem problem;
    cr_assert_not(name_check(text, "who", name, &problem), "%s", text);
    check_invalid_field(&problem, "who", part);
}

static bool are_the_same(const char *a, const char *b) {
    char a_folded[NAME_FOLDED_SIZE], b_folded[NAME_FOLDED_SIZE];
    cr_assert(name_fold(a, a_folded) && name_fold(b, b_folded), "%s, %s", a, b);
    return strcmp(a_folded, b_folded) == 0;
}

Test(names, may_be_in_any_script) {
    static const char *const names[] = {"a",     "7",      "-2-3",   "Jean-Luc d'Arc Jr.",
                                        "bot_9", "Ελένη",  "李小龍", "हिन्दी",
                                        "٤٢",    "Ａｄａ", "guest",  "my-guest-1"};
    for (size_t i = 0; i < COUNT(names); i++)
        check_shown(names[i], names[i]);
}

Test(names, may_be_typed_on_any_keyboard) {
    static const char *const pairs[][2] = {
        {"O’Brien", "O'Brien"},
        {"D´Arcy", "d`arcy"},
        {"Jean\u00A0Dupont", "jean dupont"},
        {"Jean\u202F Dupont", "jean dupont"},
        {"山田\u3000太郎", "山田 太郎"},
        {"ジョン・スミス", "ｼﾞｮﾝ･ｽﾐｽ"},
        {"约翰·史密斯", "约翰‧史密斯"},
        {"Gal·la", "Gaŀla"},
        {"Ka\u02BBiulani", "Ka'iulani"},
        {"Anne–Marie", "Anne\u2011Marie"},
        {"Ａ－Ｂ．Ｃ＿Ｄ", "a-b.c_d"},
        {"علی\u200Cرضا", "علیرضا"},
        {"ශ්\u200Dරී", "ශ්රී"},
        {"ג\u05F3ורג\u05F3", "ג'ורג'"},
        {"བསྟན་འཛིན", "བསྟན་འཛིན"},
    };
    for (size_t i = 0; i < COUNT(pairs); i++) {
        check_shown(pairs[i][0], pairs[i][0]);
        check_shown(pairs[i][1], pairs[i][1]);
        cr_assert(are_the_same(pairs[i][0], pairs[i][1]), "%s, %s", pairs[i][0], pairs[i][1]);
    }
    check_shown("\uFEFF\u200E Zo\u00ADe\u200F\u0308\u200E", "Zoë");
}

Test(names, are_shown_trimmed_and_composed) {
    check_shown(" \tZoe\u0308\u00A0\u3000\n", "Zo\u00EB");
}

Test(names, are_measured_in_composed_characters) {
    Buffer apart = repeat_text("", "e\u0301", 32), whole = repeat_text("", "\u00E9", 32);
    Buffer widest = repeat_text("", "\U00020000", 32),
           marks = repeat_text("a", "\u0301\u0316", 16000);
    Buffer ligatures = repeat_text("", "\uFDFA", 32);
    check_shown(apart.data, whole.data);
    check_shown(widest.data, widest.data);
    buffer_text(&whole, "a");
    check_refused(whole.data, "has 33 characters");
    check_refused("  ", "has 0 characters");
    check_refused(marks.data, "too long");
    check_refused(ligatures.data, "ligatures");
    Buffer all[] = {apart, whole, widest, marks, ligatures};
    for (size_t i = 0; i < COUNT(all); i++)
        buffer_free(&all[i]);
}

Test(names, say_which_character_is_refused) {
    check_refused("a/b", "hold / (U+002F)");
    check_refused("a😀", "U+1F600");
    check_refused("a\tb", "hold U+0009.");
    check_refused("a\u200Bb", "U+200B");
    check_refused("a\u200Cb", "U+200C");
    check_refused("\u200Cé", "U+200C");
    check_refused("é\u200D\u200Dé", "U+200D");
    check_refused("a\xE2\x80\xAE\xE2\x80\xAC", "U+202E");
    check_refused("a\xFF", "UTF-8");
}

Test(names, need_a_visible_letter_or_digit) {
    static const char *const names[] = {"..", "_-'", "\u0301", "\u3164", "-\uFFA0", "\u115F\u1160"};
    for (size_t i = 0; i < COUNT(names); i++)
        check_refused(names[i], "no visible letter");
}

Test(names, cannot_pass_for_the_servers) {
    static const char *const names[] = {"computer-1",   " GUEST-x",        "Deleted-",
                                        "ｇｕｅｓｔ-1", "gue\uFE0Fst-1",   "\u3164 guest-1",
                                        "gue\uFB06-1",  "c\u043Emputer-8", "guest\u2013x",
                                        "guest\u30FC1", "DE\u0406ETED-2",  "\u03F2omputer-"};
    for (size_t i = 0; i < COUNT(names); i++)
        check_refused(names[i], "the server's");
    cr_assert(are_the_same("Computer-3", "computer-3"));
}

Test(names, cannot_pass_for_the_sites_staff) {
    static const char *const refused[] = {
        "admin",        "ADMIN",         "Admin2",           "4dm1n",     "\u0430dmin",
        "a.d.m.i.n",    "adminbob",      "SysAdmin",         "x_admin_x", "Administrateur",
        "Modératrice",  "TheM0derator",  "moderator",        "Morpion",   "Support",
        "Morpion Team", "ÉquipeMorpion", "Morpion Moderator"};
    for (size_t i = 0; i < COUNT(refused); i++)
        check_refused(refused[i], "runs the site");
    static const char *const taken[] = {"Padmini",     "Ahmad Min", "badminton", "Admir",
                                        "mod",         "Moderate",  "team1",     "morpion-7",
                                        "morpion-bot", "Stafford"};
    for (size_t i = 0; i < COUNT(taken); i++)
        check_shown(taken[i], taken[i]);
}

Test(names, are_the_same_in_any_case_and_form) {
    static const char *const pairs[][2] = {
        {"ada", " ADA "},
        {"ada", "Ａｄａ"},
        {"ada", "𝐀da"},
        {"Straße", "STRASSE"},
        {"Zo\u00EB", "ZOE\u0308"},
        {"ΟΔΟΣ", "οδος"},
        {"ada", "a\u034Fda\uFE0F"},
        {"ada", "ada \u3164"},
        {"a b", "a \u3164 b"},
        {"\u00E9", "e\u034F\u0301"},
        {"\u03B1\u0345\u0301", "\u03B1\u0301\u0345"},
    };
    for (size_t i = 0; i < COUNT(pairs); i++)
        cr_assert(are_the_same(pairs[i][0], pairs[i][1]), "%s, %s", pairs[i][0], pairs[i][1]);
    cr_assert_not(are_the_same("zoe", "zoë"));
    cr_assert_not(are_the_same("a b", "ab"));
}

static bool look_alike(const char *a, const char *b) {
    Likenesses of_a, of_b;
    name_likenesses(a, &of_a);
    name_likenesses(b, &of_b);
    for (int i = 0; i < of_a.count; i++)
        if (likenesses_include(&of_b, of_a.items[i]))
            return true;
    return false;
}

Test(names, look_alike_across_scripts) {
    static const char *const pairs[][2] = {
        {"ada", "\u0430da"},
        {"bob", "\u0412\u041E\u0412"},
        {"Zoë", "\u0396\u03BF\u0451"},
        {"Nick", "\u039Dick"},
        {"vera", "\u03BDera"},
        {"Ivan", "\u0406van"},
        {"Alice", "A\u0406ice"},
        {"Illi", "\u0399\u04C0\u04CFi"},
        {"Sam", "\u054Fam"},
        {"Dan", "\u13A0an"},
        {"ada", "\U0001D6C2da"},
        {"p3", "p\u0417"},
        {"Вера", "Bера"},
        {"Пётр", "\u03A0ётр"},
        {"カナ", "\u529Bナ"},
        {"O'Neil", "O\u02BCNeil"},
        {"Гена", "гeна"},
        {"Гена", "\u0393ена"},
        {"вера", "BEPA"},
        {"William", "w\u0456\u04CF\u04CF\u0456am"},
        {"Fəxri", "F\u04D9xri"},
        {"dog", "do\u0261"},
    };
    for (size_t i = 0; i < COUNT(pairs); i++)
        cr_assert(look_alike(pairs[i][0], pairs[i][1]), "%s, %s", pairs[i][0], pairs[i][1]);
}

Test(names, that_only_a_careless_reader_confuses_do_not_look_alike) {
    static const char *const pairs[][2] = {
        {"Ian", "lan"},     {"p1", "pl"},         {"b0b", "bob"},        {"arn", "am"},
        {"zoe", "zoë"},     {"Anna", "Анна"},     {"Sıla", "Sila"},      {"Νίκος", "Πίκος"},
        {"Маша", "Саша"},   {"علي", "عل١"},       {"علي", "على"},        {"İlker", "ilker"},
        {"Søren", "Soren"}, {"Ştefan", "Ștefan"}, {"Zoé Arn", "Zoé Am"}, {"Zoé 1", "Zoé l"},
        {"Cæsar", "Caesar"}};
    for (size_t i = 0; i < COUNT(pairs); i++)
        cr_assert_not(look_alike(pairs[i][0], pairs[i][1]), "%s, %s", pairs[i][0], pairs[i][1]);
}

Test(names, do_not_fold_from_nothing) {
    char folded[NAME_FOLDED_SIZE];
    cr_assert_not(name_fold("", folded));
    cr_assert_not(name_fold(" \u3164 ", folded));
    cr_assert_not(name_fold("a\xC3", folded));
}

Test(names, are_stable_once_accepted) {
    static const char *const pieces[] = {"a",      "E",      " ",      "-",      "ß",      "İ",
                                         "\u0301", "\u0345", "\u0316", "\u3164", "\uFE0F", "\uFDFA",
                                         "ǅ",      "\u1100", "\u1161", "Ａ",     "\u037A", "´",
                                         "\u00A0", "\u200E", "ŀ",      "・"};
    Random random = {4};
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
        Buffer text = random_text(&random, pieces, COUNT(pieces), 40);
        char name[NAME_TEXT_SIZE], folded[NAME_FOLDED_SIZE];
        Problem problem;
        if (name_check(text.data, "name", name, &problem)) {
            accepted++;
            check_shown(name, name);
            cr_assert(name_fold(name, folded));
            cr_assert(are_the_same(text.data, name) && are_the_same(name, folded), "%s", name);
        }
        buffer_free(&text);
    }
    cr_assert_gt(accepted, 2500);
}

Test(names, are_searched_for_in_plain_letters) {
    static const char *const pairs[][2] = {
        {"Łukasz", "lukasz"},   {"SØREN", "soren"}, {"Đặng", "dang"}, {"Œuvre ß", "oeuvre ss"},
        {"O’Brien", "o'brien"}, {"Sıla", "sila"},   {"Пётр", "петр"}, {"김민수", "김민수"}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        char *plain = unicode_plain(pairs[i][0]);
        cr_assert_str_eq(plain, pairs[i][1]);
        free(plain);
    }
}
