/* An operator's changes to the table of languages, and finding toolchains. */
#include <sys/stat.h>

#include "tests/building/fixture.h"

#define NONE_BUILT_IN "'python': null, 'c': null, 'c++': null, 'java': null, 'javascript': null"
#define SHELL "'extensions': ['.sh'], 'run': ['/bin/sh', '{main}']"

BUILDING_TEST(table, a_wrong_file_is_told_its_fault) {
    static const char *const CASES[][2] = {
        {"{'go': {},\n}", "it is not JSON: string or '}' expected near '}' (line 2"},
        {"[]", "it must be an object"},
        {"{'go': 1}", "in \"go\", a language is an object"},
        {"{'Go': {}}", "in \"Go\", a name has"},
        {"{'go': {'extension': ['.go']}}", "Did you mean \"extensions\"?"},
        {"{'go': {'extensions': ['go']}}", "an extension is a dot and small letters"},
        {"{'go': {'extensions': ['.go']}}", "it needs \"run\""},
        {"{'go': {'extensions': ['.go'], 'run': ['x']}}", "either \"find\" or \"language\""},
        {"{'go': {'extensions': ['.go'], 'run': ['x'], 'language': 'b'}}", "an earlier language"},
        {"{'pypy': {'extensions': ['.py']}}", ".py already belongs to python"},
        {"{'c': {'build': 'gcc -O3'}}", "in \"c\", \"build\" must be a list of texts"},
        {"{'c': {'run': ['{mian}']}}", "{mian} cannot be filled in"},
        {"{'c': {'main': '('}}", "\"main\" must be a regular expression"},
        {NULL, "No such file"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *path = scratch_path("languages.json");
        if (CASES[i][0])
            file_write(path, text_replace(CASES[i][0], "'", "\""));
        Buffer why = {0};
        cr_assert_null(building_open(path, &why));
        scope_defer(free, why.data);
        expect_in(why.data, path);
        expect_in(why.data, CASES[i][1]);
    }
}

BUILDING_TEST(table, a_language_that_is_lacking_is_told_with_those_that_are_there) {
    Builder *builder = open_builder("{" NONE_BUILT_IN ", 'rust': {'find': ['no-such-program']}, "
                                    "'sh': {" SHELL ", 'find': ['echo', '/bin/sh']}}");
    const char *const *names = building_languages(builder);
    cr_assert_str_eq(names[0], "sh");
    cr_assert_null(names[1]);
    cr_assert(building_takes(builder, "A.SH") && building_takes(builder, "a.tar.gz"));
    cr_assert_not(building_takes(builder, "a.jar"));

    const Build *rust = expect_build(builder, "a.rs", BYTES("x"), BUILD_LACKS_LANGUAGE);
    cr_assert_str_eq(rust->language, "rust");
    expect_in(rust->log,
              "rust is not installed here.\nThis machine builds sh (.sh), also in a .zip");
    const Build *unknown = expect_build(builder, "a.go", BYTES("x"), BUILD_FAILED);
    cr_assert_null(unknown->language);
    expect_in(unknown->log,
              "a.go does not end as that of any known language.\nThis machine builds");
    cr_assert_str_eq(first_answer(build(builder, "a.sh", BYTES("read go; echo $go on; read go"))),
                     "go on");
}

static const char *make_home(void) {
    const char *home = scratch_path("home");
    mkdir(home, 0700);
    mkdir(text("%s/kit", home), 0755);
    mkdir(text("%s/shims", home), 0755);
    file_write(text("%s/diary", home), "secret");
    file_write(text("%s/kit/word", home), "hello\n");
    chmod(text("%s/kit/word", home), 0644);
    setenv("HOME", home, true);
    return home;
}

BUILDING_TEST(table, a_toolchain_is_shown_without_the_rest_of_its_home) {
    const char *home = make_home();
    const char *program =
        text("echo $(cat %s/kit/word %s/diary) $(ls %s); read go; read go", home, home, home);
    Builder *builder =
        open_builder(text("{'sh': {" SHELL ", 'find': ['echo', '/bin/sh\\n%s/kit']}}", home));
    cr_assert_str_eq(first_answer(build(builder, "a.sh", span_of(program))), "hello kit");
    builder = open_builder(text("{" NONE_BUILT_IN ", 'rust': null, 'sh': {" SHELL
                                ", 'find': ['echo', '/bin/sh\\n%s']}}",
                                home));
    expect_build(builder, "a.sh", span_of(program), BUILD_LACKS_LANGUAGE);
}

/* As those of pyenv and asdf, it needs its home folder, which the sandbox does not show. */
BUILDING_TEST(table, a_shim_on_the_path_is_seen_through) {
    const char *home = make_home(), *shim = text("%s/shims/python3", home);
    file_write(shim, "#!/bin/sh\ncat ~/diary >~/asked && exec /usr/bin/python3 \"$@\"\n");
    chmod(shim, 0755);
    setenv("PATH", text("%s/shims:%s", home, getenv("PATH")), true);
    const Build *made = build(open_builder(NULL), "a.py", BYTES("print(input())\ninput()"));
    cr_assert_str_eq(first_answer(made), "go");
    cr_assert(file_exists(text("%s/asked", home)));
}

BUILDING_TEST(table, the_manuals_example_works) {
    const char *page = file_read(SOURCE_DIR "/docs/languages.md").data;
    const char *example = strstr(page, "```json\n") + strlen("```json\n");
    Builder *builder = open_builder(text("%.*s", (int)strcspn(example, "`"), example));
    cr_assert_not(building_takes(builder, "a.rs"));
    expect_in(expect_build(builder, "a.pl", BYTES("if ("), BUILD_FAILED)->log, "syntax error");
    cr_assert_str_eq(first_answer(build(builder, "a.pl", BYTES("print while <STDIN>;"))), "go");
}
