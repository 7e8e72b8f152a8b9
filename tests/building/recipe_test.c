/* What is made of a handed-in file before anything runs. */
#include "server/programs/building/archive.h"
#include "server/programs/building/recipe.h"
#include "tests/building/fixture.h"

typedef struct {
    Languages languages;
    Recipe recipe;
    Buffer log;
    bool is_good;
} Outcome;

static void free_outcome(void *given) {
    Outcome *outcome = given;
    recipe_free(&outcome->recipe);
    languages_free(&outcome->languages);
    buffer_free(&outcome->log);
}

static const Outcome *read_file(const char *filename, Span file) {
    Outcome *outcome = scope_alloc(sizeof *outcome);
    scope_defer(free_outcome, outcome);
    buffer_text(&outcome->log, "");
    cr_assert(languages_load(&outcome->languages, NULL, &outcome->log));
    outcome->is_good =
        recipe_make(&outcome->recipe, &outcome->languages, file, filename, &outcome->log);
    return outcome;
}

static const Recipe *recipe_of(const char *filename, Span file) {
    const Outcome *outcome = read_file(filename, file);
    require(outcome->is_good, "%s is refused: %s", filename, outcome->log.data);
    return &outcome->recipe;
}

static void expect_refusal(const char *filename, Span file, const char *part) {
    const Outcome *outcome = read_file(filename, file);
    require(!outcome->is_good, "%s is taken, though: %s", filename, part);
    expect_in(outcome->log.data, part);
}

static const char *paths_of(const Recipe *recipe) {
    const char *all = "";
    for (size_t i = 0; i < recipe->files.count; i++)
        all = text("%s%s%s", all, i ? " " : "", recipe->files.items[i].path);
    return all;
}

BUILDING_TEST(recipe, a_single_file_may_have_any_name) {
    static const char *const NAMES[][2] = {
        {"bot (1).py", "main.py"},  {"-rf.PY", "main.py"},     {"Zoë $(id) {tool}.Cpp", "main.cpp"},
        {"random.py", "main.py"},   {".py", "main.py"},        {"caf\xe9.rs", "main.rs"},
        {"bot.v2.mjs", "main.mjs"}, {"../../BOT.C", "main.c"}, {"x.JAVA", "Main.java"}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        cr_assert_str_eq(paths_of(recipe_of(NAMES[i][0], BYTES("x"))), NAMES[i][1]);
}

BUILDING_TEST(recipe, a_byte_order_mark_says_how_to_read_the_source) {
    const Span SAVED[] = {BYTES("\xef\xbb\xbf\xc3\xa9\r\n"), BYTES("\xff\xfe\xe9\0\r\0\n\0"),
                          BYTES("\xfe\xff\0\xe9\0\r\0\n")};
    for (int i = 0; i < COUNT_OF(SAVED); i++)
        cr_assert_str_eq(recipe_of("a.py", SAVED[i])->files.items[0].bytes.data, "é\r\n");
    const Recipe *old = recipe_of("a.c", BYTES("x\n\xe9"));
    cr_assert_str_eq(old->files.items[0].bytes.data, "x\n\xe9");
    expect_in(old->hint.data, "Line 2 of a.c is not in UTF-8");
}

BUILDING_TEST(recipe, what_is_no_source_is_named) {
    Span word = zip_of(ENTRIES({"word/document.xml", "<w/>"}));
    expect_refusal("bot.py", BYTES(""), "bot.py is empty");
    expect_refusal("bot.py", BYTES("\xef\xbb\xbf \r\n"), "bot.py is empty");
    expect_refusal("bot.zip", BYTES(""), "bot.zip is empty");
    expect_refusal("bot.docx", word, "bot.docx is a Word document");
    recipe_of("with a report.zip", zip_of(ENTRIES({"word/document.xml", "x"}, {"a.py", "x"})));
    expect_refusal("bot.py", word, "bot.py is a Word document");
    expect_refusal("bot.py", BYTES("{\\rtf1\\ansi print(1)}"), "Rich Text");
    expect_refusal("bot.exe", BYTES("MZ\x90\0\3"), "a compiled Windows program");
    expect_refusal("bot.zip", BYTES("Rar!\x1a\7\0"), "a RAR archive");
    expect_refusal("bot.zip", BYTES("print(1)"), "The archive cannot be read");
    expect_refusal("bot.ipynb", BYTES("{}"), "a Jupyter notebook");
    expect_refusal("bot.py.txt", BYTES("print(1)"), "bot.py.txt does not end as");
    expect_refusal("a.zip", zip_of(ENTRIES({"bot.exe", "MZ"})), "no source file");
    expect_refusal("a.zip", zip_of(ENTRIES({".DS_Store", "x"})), "no files");
}

BUILDING_TEST(recipe, litter_and_top_folders_are_left_out) {
    const Entry *entries =
        ENTRIES({"./my bot/", .kind = FOLDER}, {"./my bot/v2/MAIN.PY", "x"},
                {"./my bot/v2/board.py", "x"}, {"./my bot/v2/data/e\xcc\x81t\x65\xcc\x81.txt", "x"},
                {"__MACOSX/my bot/._board.py", "x"}, {"./my bot/.DS_Store", "x"},
                {"./my bot/.git/HEAD", "x"}, {"./my bot/v2/__pycache__/board.pyc", "x"},
                {"./my bot/venv/bin/python", "/usr/bin/python3", .kind = SYMBOLIC_LINK});
    cr_assert_str_eq(paths_of(recipe_of("a.ZIP", zip_of(entries))),
                     "MAIN.py board.py data/été.txt");
    cr_assert_str_eq(paths_of(recipe_of("a.tgz", tgz_of(entries))),
                     "MAIN.py board.py data/été.txt");
    Span from_windows = zip_of(ENTRIES({"bot\\json.py", "x"}, {"bot\\d\x82j\x85.txt", "x"}));
    cr_assert_str_eq(paths_of(recipe_of("a.zip", from_windows)), "déjà.txt main.py");
}

static const char *main_of(const Entry entries[]) {
    return recipe_of("a.zip", zip_of(entries))->blanks.main;
}

BUILDING_TEST(recipe, the_main_file_follows_a_rule) {
    cr_assert_str_eq(main_of(ENTRIES({"bot.py", "x"}, {"src/main.c", "x"})), "./src/main.c");
    cr_assert_str_eq(main_of(ENTRIES({"old/main.py", "x"}, {"main.py", "x"})), "./main.py");
    cr_assert_str_eq(main_of(ENTRIES({"Bot.py", "x"}, {"train.py", "input()"})), "./Bot.py");
    cr_assert_str_eq(main_of(ENTRIES({"a.py", "x"}, {"-b.py", "sys.stdin"})), "./-b.py");
    cr_assert_str_eq(main_of(ENTRIES({"a.c", "// main()"}, {"b.c", "\r\nint main(void)\r\n"})),
                     "./b.c");
    cr_assert_str_eq(main_of(ENTRIES({"a.js", "x"}, {"b.js", "process.stdin"},
                                     {"node_modules/c/main.js", "x"}, {"tests/main.js", "x"})),
                     "./b.js");
    cr_assert_str_eq(main_of(ENTRIES({"bot.jar", "x"}, {"A.java", "class A { void main(){} }"})),
                     "./Main.java");
    expect_refusal("a.zip",
                   zip_of(ENTRIES({"a.py", "input()"}, {"b.py", "input()"}, {"c.py", "x"})),
                   "could start from any of a.py, b.py. Call the right one main");
    cr_assert_str_eq(main_of(ENTRIES({"src/test/A.java", "public class A {}"}, {"notes", "x"})),
                     "./src/test/A.java");
    expect_refusal("a.zip", zip_of(ENTRIES({"main.py", "x"}, {"main.c", "x"})), "main.c, main.py");
}

BUILDING_TEST(recipe, an_archive_stays_inside_its_folder) {
    static const struct {
        Entry entry;
        const char *refusal;
    } CASES[] = {
        {{"../out.py", "x"}, "is not inside"},
        {{"a/../../out.py", "x"}, "is not inside"},
        {{"a\\..\\..\\out.py", "x"}, "is not inside"},
        {{"/out.py", "x"}, "is not inside"},
        {{"C:\\out.py", "x"}, "is not inside"},
        {{"link", "..", .kind = SYMBOLIC_LINK}, "\"link\" is a link or a device"},
        {{"main.py", "again"}, "would both be main.py"},
        {{"main.py/inner", "x"}, "would both be main.py"},
        {{"twin", "main.py", .kind = HARD_LINK}, "\"twin\" is a link or a device"},
        {{"pipe", .kind = PIPE}, "\"pipe\" is a link or a device"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Entry *entries = ENTRIES({"main.py", "x"}, CASES[i].entry);
        expect_refusal("a.tar.gz", tgz_of(entries), CASES[i].refusal);
        if (CASES[i].entry.kind < HARD_LINK) /* a zip cannot hold the others */
            expect_refusal("a.zip", zip_of(entries), CASES[i].refusal);
    }
    expect_refusal("a.zip", zip_of(ENTRIES({text("%sb", text_repeat("a/", 21)), "x"})),
                   "20 folders");
    expect_refusal("a.zip", zip_of(ENTRIES({text_repeat("a", 241), "x"})), "240 bytes");
}

BUILDING_TEST(recipe, an_archive_is_bounded) {
    enum { MB = 1 << 20 };
    expect_refusal("a.zip", zip_of(ENTRIES({"a", .size = 16 * MB}, {"b", .size = 16 * MB + 1})),
                   "more than 32 MiB");
    expect_refusal("a.tgz", tgz_of(ENTRIES({".git/pack", .size = 66 * MB})), "more than 32 MiB");
    expect_refusal("a.tgz", tgz_of(ENTRIES({"PaxHeader", "22 GNU.sparse.major=1\n"})), "sparse");
    Entry *many = scope_alloc((ARCHIVE_MOST_FILES + 2) * sizeof *many);
    for (int i = 0; i <= ARCHIVE_MOST_FILES; i++)
        many[i] = (Entry){i == 1 ? "main.py" : text("%d", i), "x"};
    expect_refusal("a.tgz", tgz_of(many), "more than 1000 files");
    cr_assert_eq(recipe_of("a.tgz", tgz_of(many + 1))->files.count, ARCHIVE_MOST_FILES);
}

BUILDING_TEST(recipe, half_an_archive_is_refused) {
    const Entry *entries = ENTRIES({"main.py", "x"}, {"data", text_repeat("12345 ", 30000)});
    Span zip = zip_of(entries), tgz = tgz_of(entries);
    expect_refusal("a.zip", (Span){zip.bytes, zip.size / 2}, "The archive cannot be read");
    expect_refusal("a.tgz", (Span){tgz.bytes, tgz.size / 2}, "The archive cannot be read");
}

BUILDING_TEST(recipe, java_is_named_after_its_classes) {
    static const char *const CASES[][3] = {
        {"public final class Player { public static void main(String[] a) {} }", "Player.java",
         "Player"},
        {"/* public class A */ package fr . ecole; // class B\nimport x.Y;\n"
         "@Note(C.class) class Helper { String s = \"} public class D {\"; char c = '{'; }\n"
         "public class Zoé { static class In { void main() {} } static void main(String... a) {} }",
         "Zoé.java", "fr.ecole.Zoé"},
        {"public class Board {} class Player { public static void main(String[] a) {} }",
         "Board.java", "Player"},
        {"class Board {} class Player { public static void main(String[] a) {} }", "Main.java",
         "Player"},
        {"public record Move(int at) {} void main() {}", "Main.java", "Main"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Recipe *recipe = recipe_of("bot (1).java", span_of(CASES[i][0]));
        cr_assert_str_eq(paths_of(recipe), CASES[i][1]);
        cr_assert_str_eq(recipe->blanks.main_class, CASES[i][2]);
    }
}

BUILDING_TEST(recipe, a_jar_needs_one_main_class) {
    static const char CLASS[] = "\1\0\4main\1\0\26([Ljava/lang/String;)V";
    const Entry one = {"a/One.class", CLASS, sizeof CLASS},
                two = {"Two.class", CLASS, sizeof CLASS};
    const Entry manifest = {"META-INF/MANIFEST.MF", "X: 1\r\nMain-Class: a.O\r\n ne\r\nY: 2\r\n"};
    cr_assert_str_eq(recipe_of("a.jar", zip_of(ENTRIES(one, two, manifest)))->blanks.main_class,
                     "a.One");
    expect_refusal("a.jar", zip_of(ENTRIES(one, two)), "with one of: a.One, Two.");
    expect_refusal("a.jar", zip_of(ENTRIES({"A.java", "x"})), "no class with a main method");
    expect_refusal("a.jar", zip_of(ENTRIES({manifest.path, "Main-Class: -version"})),
                   "not the name of a class");
}
