/* Building once, and leaving nothing behind. The language here is the shell's, and building a
 * program runs it, so that a test can say what a build does. */
#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/programs/building/cache.h"
#include "server/programs/building/folders.h"
#include "tests/building/fixture.h"

#define SHELL                                                                                      \
    "{'sh': {'extensions': ['.sh'], 'find': ['echo', '/bin/sh'], 'build': ['{tool}', '{main}'], "  \
    "'run': ['true']}}"

typedef struct {
    Builder *builder;
    const char *script;
    int wake;
    pthread_t thread;
    const Build *build;
} Asker;

/* Without a sandbox, so that the script can tell the test what it does. */
static void *ask(void *given) {
    Asker *asker = given;
    asker->build = building_make(asker->builder, span_of(asker->script), "a.sh", &DEFAULT_BOUNDS,
                                 false, asker->wake);
    return NULL;
}

static BuildStatus status_of(Asker *asker) {
    BuildStatus status = asker->build->status;
    building_release(asker->builder, asker->build);
    return status;
}

BUILDING_TEST(cache, one_builds_while_the_others_wait_and_any_may_give_up) {
    const char *count = scratch_path("count"), *gate = scratch_path("gate");
    Asker first = {open_builder(SHELL),
                   text("printf x >>%s; until [ -e %s ]; do sleep 0.01; done", count, gate),
                   eventfd(0, EFD_CLOEXEC)};
    Asker hasty = {first.builder, first.script, eventfd(1, EFD_CLOEXEC)}, others[3];
    pthread_create(&first.thread, NULL, ask, &first);
    while (!file_exists(count) || !file_read(count).size)
        sleep_ms(2);
    for (int i = 0; i < COUNT_OF(others); i++) {
        others[i] = (Asker){first.builder, first.script, -1};
        pthread_create(&others[i].thread, NULL, ask, &others[i]);
    }
    ask(&hasty);
    cr_assert_eq(status_of(&hasty), BUILD_WOKEN);

    eventfd_write(first.wake, 1);
    pthread_join(first.thread, NULL);
    cr_assert_eq(status_of(&first), BUILD_WOKEN);
    file_write(gate, "");
    for (int i = 0; i < COUNT_OF(others); i++) {
        pthread_join(others[i].thread, NULL);
        cr_assert_eq(others[i].build, others[0].build);
        cr_assert_eq(status_of(&others[i]), BUILD_READY);
    }
    cr_assert_str_eq(file_read(count).data, "xx"); /* the one that was given up, and one more */
    cr_assert_eq(count_folders("/*"), 1);
}

BUILDING_TEST(cache, a_build_is_found_by_its_files_digest) {
    static const char DIGEST[] = "b5bea41b6c623f7c09f1bf24dcae58ebab3c0cdd90ad966bc43a45b44867e12b";
    Builder *builder = open_builder(SHELL);
    cr_assert_null(building_find(builder, DIGEST, "a.sh", &DEFAULT_BOUNDS));
    const Build *made = build(builder, "a.sh", BYTES("true"));
    cr_assert_eq(building_find(builder, DIGEST, "a.sh", &DEFAULT_BOUNDS), made);
    building_release(builder, made);
    cr_assert_null(building_find(builder, DIGEST, "a.py", &DEFAULT_BOUNDS));
}

static KeptBuild *keep(BuildCache *cache, unsigned char number, int64_t size) {
    bool is_new;
    KeptBuild *kept = build_cache_take(cache, (unsigned char[BUILD_KEY_SIZE]){number}, -1, &is_new);
    if (is_new) {
        kept->size = size;
        build_cache_finish(cache, kept);
    }
    return kept;
}

static const char *numbers_in(const BuildCache *cache) {
    const char *numbers = "";
    for (const KeptBuild *kept = cache->builds; kept; kept = kept->hh.next)
        numbers = text("%s%d", numbers, kept->key[0]);
    return numbers;
}

BUILDING_TEST(cache, the_least_recently_used_go_unless_they_are_held) {
    BuildCache cache;
    build_cache_open(&cache, 3, 100);
    KeptBuild *held = keep(&cache, 1, 10);
    for (const char *number = "\2\3\2\4"; *number; number++)
        build_cache_release(&cache, keep(&cache, *number, 10));
    cr_assert_str_eq(numbers_in(&cache), "124");
    KeptBuild *large = keep(&cache, 5, 95);
    cr_assert_str_eq(numbers_in(&cache), "15");
    build_cache_release(&cache, held);
    cr_assert_str_eq(numbers_in(&cache), "5");
    build_cache_release(&cache, large);
    build_cache_close(&cache);
}

BUILDING_TEST(cache, what_a_build_leaves_is_removed_and_never_followed) {
    Builder *builder = open_builder(SHELL);
    const char *outside = scratch_path("outside");
    mkdir(outside, 0700);
    file_write(text("%s/kept", outside), "x");
    const char *script =
        text("ln -s %s folder; ln -s %s/kept file; mkfifo pipe; mkdir -p shut/in; chmod 0 shut; "
             "mkdir -p %s",
             outside, outside, text_repeat("a-name-of-some-length/", 300));
    Asker asker = {builder, script, -1};
    ask(&asker);
    expect_in(asker.build->log, "is too large");
    cr_assert_eq(status_of(&asker), BUILD_FAILED);
    cr_assert_eq(count_folders("/*"), 0);
    cr_assert(file_exists(text("%s/kept", outside)));
    expect_in(expect_build(builder, "a.sh", BYTES("truncate -s 97M big"), BUILD_FAILED)->log,
              "96 MiB");
}

BUILDING_TEST(cache, a_long_log_keeps_its_start_and_its_end) {
    const Build *made =
        expect_build(open_builder(SHELL), "a.sh",
                     BYTES("echo first; yes é | head -c 60000; echo last; exit 1"), BUILD_FAILED);
    size_t size = strlen(made->log);
    cr_assert(size < 32 * 1024 && unicode_valid_size(made->log, size) == size);
    cr_assert(span_starts_with(span_of(made->log), "first\n") && strstr(made->log, "last\n"));
}

BUILDING_TEST(cache, a_full_disk_is_our_trouble_and_is_not_remembered) {
    Builder *builder = open_builder(SHELL);
    build(builder, "a.sh", BYTES("true"));
    Span script = span_of(text("#%s", text_repeat("x", 20000)));
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, limit.rlim_max});
    expect_in(expect_build(builder, "a.sh", script, BUILD_TROUBLE)->log, "cannot store");
    cr_assert_eq(count_folders("/*"), 1);
    setrlimit(RLIMIT_FSIZE, &limit);
    build(builder, "a.sh", script);
    /* A program cannot pass its own fault off as that. */
    expect_build(builder, "a.sh", BYTES("echo No space left on device; exit 1"), BUILD_FAILED);
}

BUILDING_TEST(cache, only_the_folders_of_the_dead_are_cleared_away) {
    setenv("TMPDIR", scratch_directory(), true);
    Workshop dead, living, next;
    Buffer why = {0};
    cr_assert(workshop_open(&dead, &why) && workshop_open(&living, &why));
    struct stat status;
    cr_assert(stat(living.path, &status) == 0 && (status.st_mode & 0777) == 0700);
    file_write(text("%s/left", dead.path), "x");
    close(dead.lock);
    const char *other = scratch_path("other");
    mkdir(other, 0700);
    file_write(text("%s/kept", other), "x");
    cr_assert_eq(symlink(other, text("%s/morpion-builds-linked", scratch_directory())), 0);

    cr_assert(workshop_open(&next, &why));
    cr_assert(!file_exists(dead.path) && file_exists(living.path));
    cr_assert(file_exists(text("%s/kept", other)));
    free(dead.path);
    workshop_close(&living);
    workshop_close(&next);
    cr_assert_eq(count_folders(""), 1); /* the link */

    setenv("TMPDIR", scratch_path("missing"), true);
    cr_assert_not(workshop_open(&next, &why));
    expect_in(why.data, "Set TMPDIR");
    buffer_free(&why);
}

BUILDING_TEST(cache, an_executable_is_copied_and_run_as_it_is) {
    Builder *builder = open_builder(NULL);
    const char *path = scratch_path("-10 42");
    file_write(path, "#!/bin/sh\nls | wc -l; read go; read go\n");
    const Build *copy = building_copy_executable(builder, path, &DEFAULT_BOUNDS, -1);
    cr_assert_str_eq(first_answer(copy), "1");
    building_release(builder, copy);
    const Build *none =
        building_make_path(builder, scratch_path("a.py"), &DEFAULT_BOUNDS, true, -1);
    cr_assert_eq(none->status, BUILD_FAILED);
    expect_in(none->log, "No such file");
    building_release(builder, none);
}
