#include "tests/building/fixture.h"

#include <archive.h>
#include <archive_entry.h>
#include <glob.h>
#include <sodium.h>
#include <stdio.h>

#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"
#include "server/programs/program.h"

/* The guard is this same executable under another name. */
int main(int argc, char **argv) {
    if (strcmp(argv[0], GUARD_NAME) == 0)
        return guard_main();
    struct criterion_test_set *tests = criterion_initialize();
    bool has_passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return !has_passed;
}

static void add_entry(struct archive *archive, const Entry *given) {
    static const mode_t TYPES[] = {AE_IFREG, AE_IFDIR, AE_IFLNK, AE_IFREG, AE_IFIFO};
    size_t size = given->size || !given->content ? given->size : strlen(given->content);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, given->path);
    archive_entry_set_mode(entry, TYPES[given->kind] | 0600);
    archive_entry_set_size(entry, given->kind == PLAIN ? (la_int64_t)size : 0);
    if (given->kind == SYMBOLIC_LINK)
        archive_entry_set_symlink(entry, given->content);
    if (given->kind == HARD_LINK)
        archive_entry_set_hardlink(entry, given->content);
    require(archive_write_header(archive, entry) >= ARCHIVE_WARN, "cannot pack %s", given->path);
    if (given->kind == PLAIN && size)
        archive_write_data(archive, given->content ? given->content : scope_alloc(size), size);
    archive_entry_free(entry);
}

static Span pack(struct archive *archive, const Entry entries[]) {
    enum { ROOM = 4 << 20 };
    char *bytes = scope_alloc(ROOM);
    size_t size;
    archive_write_set_options(archive, "compression-level=1");
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open_memory(archive, bytes, ROOM, &size);
    for (const Entry *entry = entries; entry->path; entry++)
        add_entry(archive, entry);
    archive_write_free(archive);
    return (Span){bytes, size};
}

Span zip_of(const Entry entries[]) {
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    return pack(archive, entries);
}

Span tgz_of(const Entry entries[]) {
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    archive_write_add_filter_gzip(archive);
    return pack(archive, entries);
}

static void stop_runner(void *unused) {
    (void)unused;
    awake_stop();
    guard_stop();
}

static void start_runner(void) {
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
    require(sodium_init() >= 0, "libsodium cannot start");
    setenv("TMPDIR", scratch_directory(), true);
    halt_prepare();
    guard_start();
    awake_start((AwakeSettings){.leeway_ms = 1});
    scope_defer(stop_runner, NULL);
    char why[SANDBOX_WHY_SIZE];
    require(sandbox_check(why), "%s", why);
}

static void close_builder(void *builder) {
    building_close(builder);
}

Builder *open_builder(const char *table) {
    start_runner();
    const char *path = table ? scratch_path("languages.json") : NULL;
    if (table)
        file_write(path, text_replace(table, "'", "\""));
    Buffer why = {0};
    Builder *builder = building_open(path, &why);
    require(builder, "%s", why.data);
    scope_defer(close_builder, builder);
    return builder;
}

size_t count_folders(const char *pattern) {
    glob_t found = {0};
    glob(text("%s/morpion-builds-*%s", scratch_directory(), pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

typedef struct {
    Builder *builder;
    const Build *build;
} Held;

static void release(void *held) {
    building_release(((Held *)held)->builder, ((Held *)held)->build);
}

const Build *expect_build(Builder *builder, const char *filename, Span file, BuildStatus status) {
    Held *held = scope_alloc(sizeof *held);
    *held = (Held){builder, building_make(builder, file, filename, &DEFAULT_BOUNDS, true, -1)};
    scope_defer(release, held);
    const Build *made = held->build;
    if (made->status == BUILD_LACKS_LANGUAGE && status != BUILD_LACKS_LANGUAGE) {
        fprintf(stderr, "skipped: this machine has no %s\n", made->language);
        scope_release(); /* which a skip would leave out */
        cr_skip_test("the language is lacking");
    }
    require(made->status == status, "%s has status %d: %s", filename, made->status, made->log);
    return made;
}

const Build *build(Builder *builder, const char *filename, Span file) {
    return expect_build(builder, filename, file, BUILD_READY);
}

const char *first_answer(const Build *made) {
    Program program = {0};
    ProgramStatus status = program_launch(&program, &made->launch);
    if (status == PROGRAM_OK)
        status = program_begin_turn(&program, -1);
    if (status == PROGRAM_OK)
        status = program_tell(&program, "go\n", 3);
    if (status == PROGRAM_OK)
        status = program_await_line(&program, 30000, -1);
    const char *line = text("%s", program.line), *error = text("%s", program.error);
    char *log = program_stop_with_log(&program, NULL);
    scope_defer(free, log);
    require(status == PROGRAM_OK, "the program %s\n%s", error, log);
    return line;
}
