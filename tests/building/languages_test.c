/* Each built-in language, with its real toolchain and in the sandbox. */
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/programs/bout.h"
#include "tests/building/fixture.h"

static void play(const Build *made, const char *game_name) {
    MatchSettings settings = {.game = game_find(game_name)};
    settings.options = options_default(settings.game);
    options_complete(settings.game, &settings.options, secret_draw, NULL);
    const Player players[] = {{0, PLAYER_JSON, .name = "starter", .launch = &made->launch},
                              {1, PLAYER_RANDOM, .name = "random"}};
    Engine *engines[2] = {0};
    Bout *bout = bout_new(&settings, "", &players[0], &players[1], 1);
    bout_identify(bout, &(BoutIdentity){"match", .player_ids = {"one", "two"}});
    bout_play(bout, engines);
    require(bout->ending == BOUT_PLAYED_OUT, "%s\n%s", bout->failure, bout->logs[0]);
    cr_assert_gt(bout->efforts[0].moves, 1);
    bout_free(bout);
    free(engines[1]);
}

static void expect_starter(const char *filename, const char *language) {
    Bytes file = file_read(text(SOURCE_DIR "/docs/bots/%s", filename));
    /* As Notepad saves it. */
    const char *saved = text("\xef\xbb\xbf%s", text_replace(file.data, "\n", "\r\n"));
    const Build *made = build(open_builder(NULL), filename, span_of(saved));
    cr_assert_str_eq(made->language, language);
    cr_assert_str_eq(made->log, "");
    play(made, "ultimate");
    play(made, "tempest");
}

BUILDING_TEST(starters, python) {
    expect_starter("starter.py", "python");
}

BUILDING_TEST(starters, c) {
    expect_starter("starter.c", "c");
}

BUILDING_TEST(starters, cpp) {
    expect_starter("starter.cpp", "c++");
}

BUILDING_TEST(starters, java) {
    expect_starter("Starter.java", "java");
}

BUILDING_TEST(starters, javascript) {
    expect_starter("starter.js", "javascript");
}

BUILDING_TEST(starters, rust) {
    expect_starter("starter.rs", "rust");
}

static void expect_answer(Builder *builder, const char *filename, Span file, const char *answer) {
    cr_assert_str_eq(first_answer(build(builder, filename, file)), answer);
}

static void expect_error(Builder *builder, const char *filename, Span file, const char *part) {
    expect_in(expect_build(builder, filename, file, BUILD_FAILED)->log, part);
}

BUILDING_TEST(languages, python) {
    Builder *builder = open_builder(NULL);
    expect_answer(builder, "random.py",
                  BYTES("import random\nprint(random.choice([7]))\ninput()\ninput()"), "7");
    Span two_files =
        zip_of(ENTRIES({"bot/play.py", "import lib.board\nprint(lib.board.WORD, input())\ninput()"},
                       {"bot/lib/board.py", "WORD = open('données.txt').read()"},
                       {"bot/données.txt", "from a file"}));
    expect_answer(builder, "bot.zip", two_files, "from a file go");
    expect_error(builder, "a.zip", zip_of(ENTRIES({"main.py", "x"}, {"b.py", "\nif x\n"})),
                 "File \"b.py\", line 2");
    expect_error(builder, "a.py", BYTES("x = 'caf\xe9'"), "Line 1 of a.py is not in UTF-8");
}

BUILDING_TEST(languages, c) {
    Builder *builder = open_builder(NULL);
    Span project = tgz_of(ENTRIES(
        {"src/MAIN.C", "#include \"root.h\"\n#include \"seven.c\"\n"
                       "int main(void) { printf(\"%g\\n\", root(seven() * seven())); getchar(); "
                       "getchar(); getchar(); getchar(); }"},
        {"src/seven.c", "int seven(void) { return 7; }"},
        {"src/-root.c", "#include \"root.h\"\ndouble root(double x) { return sqrt(x); }"},
        {"src/try.c", "int main(void) { return 1; }"},
        {"include/root.h", "double sqrt(double), root(double);\n#include <stdio.h>\nint count;"}));
    expect_answer(builder, "bot.tar.gz", project, "7");
    expect_error(builder, "a.c", BYTES("int main(void) {\nreturn x; }"), "main.c:2:8: error");
}

BUILDING_TEST(languages, javascript) {
    Builder *builder = open_builder(NULL);
    Span module = zip_of(ENTRIES(
        {"bot.js", "import { word } from './word.js';\nimport v8 from 'node:v8';\n"
                   "console.log(await word, v8.getHeapStatistics().heap_size_limit < 2 ** 29);\n"
                   "process.stdin.resume();"},
        {"word.js", "export const word = 'module';"}, {"package.json", "{\"name\": \"bot\"}"}));
    expect_answer(builder, "bot.zip", module, "module true");
    const Build *wrong = expect_build(
        builder, "a.zip",
        zip_of(ENTRIES({"main.js", "import 'x';\nlet let;"}, {"b.js", "\n\nrequire('x'));"})),
        BUILD_FAILED);
    expect_in(wrong->log, "main.js:2\n");
    expect_in(wrong->log, "b.js:3\n");
}

BUILDING_TEST(languages, java_and_a_jar_of_it) {
    Builder *builder = open_builder(NULL);
    Span project = zip_of(ENTRIES(
        {"src/fr/Joueur (2).java",
         "package fr; public class Joueur { public static void main(String[] a) throws Exception {"
         "System.out.println(fr.jeu.Tas.mb() < 400); System.in.readNBytes(9); } }"},
        {"src/fr/jeu/Tas.java", "package fr.jeu; public class Tas { public static long mb() {"
                                "return Runtime.getRuntime().maxMemory() >> 20; } }"},
        {"src/test/JoueurTest.java", "import org.junit.Test;"}));
    const Build *made = build(builder, "projet.zip", project);
    cr_assert_str_eq(first_answer(made), "true");
    Bytes player = file_read(text("%s/.classes/fr/Joueur.class", made->launch.folder));
    Bytes heap = file_read(text("%s/.classes/fr/jeu/Tas.class", made->launch.folder));
    const Build *jar = build(builder, "no manifest.JAR",
                             zip_of(ENTRIES({"fr/Joueur.class", player.data, player.size},
                                            {"fr/jeu/Tas.class", heap.data, heap.size})));
    cr_assert_str_eq(jar->language, "java");
    cr_assert_str_eq(first_answer(jar), "true");
}

BUILDING_TEST(languages, rust) {
    Span project = tgz_of(ENTRIES(
        {"bot/Cargo.toml", "[package]"}, {"bot/src/word.rs", "pub const WORD: &str = \"mod\";"},
        {"bot/src/main.rs",
         "mod word;\nfn main() { println!(\"{}\", word::WORD); std::thread::park(); }"},
        {"bot/target/debug/build/main.rs", "x"}));
    expect_answer(open_builder(NULL), "bot.tgz", project, "mod");
}
