#include "server/programs/building/building.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/param.h>

#include "server/base/secrets.h"
#include "server/programs/building/cache.h"
#include "server/programs/building/folders.h"
#include "server/programs/building/recipe.h"
#include "server/programs/building/toolchain.h"
#include "server/programs/building/unpacking.h"

enum {
    MB = 1 << 20,
    BUILD_TIMEOUT_MS = 60000,
    BUILD_MEMORY_MB = 2048,
    BUILD_PROCESSES = 128,
    BUILD_FILES_MB = 128,
    LARGEST_RESULT_MB = 96,
    LARGEST_FILE_MB = 256, /* of those that are read from this machine */
    CACHE_MB = 1024,
    CACHE_BUILDS = 2048,
    LONGEST_LOG = 32 * 1024,
};

/* Java and Python read the names of files, and text, by the locale. */
static char *const VARIABLES[] = {"LANG=C.UTF-8", NULL};

typedef struct {
    bool was_sought;
    Toolchain toolchain;
} Search;

struct Builder {
    Languages languages;
    Workshop workshop;
    BuildCache cache;
    pthread_mutex_t search_lock; /* over the rest */
    Search *searches;            /* one for each language */
    Words present;
};

typedef struct {
    Span file;
    const char *filename;
    Bounds bounds;
    bool is_sandboxed, is_executable;
    int wake;
} Order;

Builder *building_open(const char *languages_file, Buffer *why) {
    Builder *builder = memory_new(sizeof *builder);
    pthread_mutex_init(&builder->search_lock, NULL);
    build_cache_open(&builder->cache, CACHE_BUILDS, (int64_t)CACHE_MB * MB);
    bool is_loaded = languages_load(&builder->languages, languages_file, why);
    builder->searches = memory_new((builder->languages.count + 1) * sizeof *builder->searches);
    if (is_loaded && workshop_open(&builder->workshop, why))
        return builder;
    building_close(builder);
    return NULL;
}

void building_close(Builder *builder) {
    if (!builder)
        return;
    build_cache_close(&builder->cache);
    workshop_close(&builder->workshop);
    for (size_t i = 0; i < builder->languages.count; i++)
        toolchain_free(&builder->searches[i].toolchain);
    free(builder->searches);
    words_free(&builder->present);
    languages_free(&builder->languages);
    pthread_mutex_destroy(&builder->search_lock);
    free(builder);
}

/* It is sought only once, and does not change afterwards. NULL is trouble. */
static const Toolchain *toolchain_of(Builder *builder, const Language *language, Buffer *log) {
    Search *search = &builder->searches[language->owner - builder->languages.items];
    pthread_mutex_lock(&builder->search_lock);
    if (!search->was_sought)
        search->was_sought = toolchain_find(&search->toolchain, language->owner,
                                            builder->workshop.path, log) != BUILD_TROUBLE;
    bool was_sought = search->was_sought;
    pthread_mutex_unlock(&builder->search_lock);
    return was_sought ? &search->toolchain : NULL;
}

static bool has_language(Builder *builder, const Language *language) {
    Buffer trouble = {0};
    const Toolchain *toolchain = toolchain_of(builder, language, &trouble);
    buffer_free(&trouble);
    return toolchain && toolchain->tool;
}

const char *const *building_languages(Builder *builder) {
    static const char *const NONE[] = {NULL};
    Words names = {0};
    for (size_t i = 0; i < builder->languages.count; i++) {
        const Language *language = &builder->languages.items[i];
        if (language->owner == language && has_language(builder, language))
            words_add(&names, language->name);
    }
    pthread_mutex_lock(&builder->search_lock);
    if (builder->present.count)
        words_free(&names);
    else
        builder->present = names;
    const char *const *present = (const char *const *)builder->present.items;
    pthread_mutex_unlock(&builder->search_lock);
    return present ? present : NONE;
}

bool building_takes(const Builder *builder, const char *filename) {
    return unpacking_is_archive(filename) || languages_find(&builder->languages, filename, NULL);
}

static void tell_languages(Builder *builder, Buffer *log) {
    Buffer list = {0};
    for (size_t i = 0; i < builder->languages.count; i++) {
        const Language *language = &builder->languages.items[i];
        if (!has_language(builder, language))
            continue;
        buffer_format(&list, "%s%s (", list.size ? ", " : "", language->name);
        for (size_t j = 0; j < json_array_size(language->extensions); j++)
            buffer_format(&list, "%s%s", j ? " " : "",
                          json_string_value(json_array_get(language->extensions, j)));
        buffer_text(&list, ")");
    }
    if (list.size)
        tell(log, "This machine builds %s, also in a " ARCHIVE_ENDINGS_TEXT ".", list.data);
    else
        tell(log, "This machine has no language at all.");
    buffer_free(&list);
}

static bool write_folder(Builder *builder, const Files *files, const Order *order,
                         KeptBuild *kept) {
    kept->folder = folder_make(&builder->workshop, files, order->is_executable);
    kept->build.launch = (Launch){.is_sandboxed = order->is_sandboxed,
                                  .folder = kept->folder,
                                  .variables = VARIABLES,
                                  .bounds = order->bounds};
    return kept->folder ||
           tell(&kept->log, "This machine cannot store the program: %s.", strerror(errno));
}

static BuildStatus compile(Builder *builder, Recipe *recipe, int wake, KeptBuild *kept) {
    Launch launch = kept->build.launch;
    launch.bounds = (Bounds){.memory_mb = MAX(BUILD_MEMORY_MB, launch.bounds.memory_mb),
                             .processes = BUILD_PROCESSES,
                             .files_mb = BUILD_FILES_MB};
    recipe->blanks.memory_mb = launch.bounds.memory_mb;
    Words command = {0};
    command_fill(recipe->language->build, &recipe->blanks, &command, &kept->log);
    launch.words = command.items;
    RunResult result =
        command.count ? sandbox_run(&launch, BUILD_TIMEOUT_MS, wake, &kept->log) : RUN_SUCCEEDED;
    words_free(&command);
    if (result != RUN_FAILED)
        return result == RUN_SUCCEEDED ? BUILD_READY
               : result == RUN_WOKEN   ? BUILD_WOKEN
                                       : BUILD_TROUBLE;
    /* Outside the sandbox a compiler writes to our disk, and if that is full it fails as it does
     * for a wrong program. Its message proves nothing, since a program can have it say anything. */
    if (!launch.is_sandboxed &&
        !workshop_has_room(&builder->workshop, (int64_t)LARGEST_RESULT_MB * MB)) {
        tell(&kept->log, "This machine's disk is nearly full, which may be the cause.");
        return BUILD_TROUBLE;
    }
    if (recipe->hint.size)
        buffer_text(&kept->log, recipe->hint.data);
    return BUILD_FAILED;
}

static BuildStatus follow_recipe(Builder *builder, Recipe *recipe, const Order *order,
                                 KeptBuild *kept) {
    const Toolchain *toolchain = toolchain_of(builder, recipe->language, &kept->log);
    if (!toolchain)
        return BUILD_TROUBLE;
    if (!toolchain->tool) {
        tell(&kept->log, "The language %s is not installed here.", kept->build.language);
        tell_languages(builder, &kept->log);
        return BUILD_LACKS_LANGUAGE;
    }
    if (!write_folder(builder, &recipe->files, order, kept))
        return BUILD_TROUBLE;
    kept->build.launch.paths = toolchain->paths.items;
    recipe->blanks.tool = toolchain->tool;
    BuildStatus status = compile(builder, recipe, order->wake, kept);
    if (status != BUILD_READY)
        return status;
    kept->size = folder_measure(kept->folder, (int64_t)LARGEST_RESULT_MB * MB);
    if (kept->size > (int64_t)LARGEST_RESULT_MB * MB) {
        tell(&kept->log, "The built program is too large: it may take %d MiB.", LARGEST_RESULT_MB);
        return BUILD_FAILED;
    }
    recipe->blanks.memory_mb = order->bounds.memory_mb;
    command_fill(recipe->language->run, &recipe->blanks, &kept->command, &kept->log);
    return BUILD_READY;
}

static BuildStatus build_source(Builder *builder, const Order *order, KeptBuild *kept) {
    Recipe recipe = {0};
    bool is_good =
        recipe_make(&recipe, &builder->languages, order->file, order->filename, &kept->log);
    if (recipe.language)
        kept->build.language = recipe.language->owner->name;
    if (recipe.is_of_no_language)
        tell_languages(builder, &kept->log);
    BuildStatus status =
        is_good && recipe.language ? follow_recipe(builder, &recipe, order, kept) : BUILD_FAILED;
    recipe_free(&recipe);
    return status;
}

static BuildStatus copy_executable(Builder *builder, const Order *order, KeptBuild *kept) {
    Files files = {0};
    files_add(&files, order->filename, order->file);
    bool is_written = write_folder(builder, &files, order, kept);
    files_free(&files);
    Buffer path = {0};
    buffer_format(&path, "./%s", order->filename);
    words_add(&kept->command, path.data);
    buffer_free(&path);
    kept->size = (int64_t)order->file.size;
    return is_written ? BUILD_READY : BUILD_TROUBLE;
}

/* A compiler's first message matters most, and ours is last. */
static void shorten_log(Buffer *log) {
    if (log->size <= LONGEST_LOG)
        return;
    Buffer shorter = {0};
    buffer_add(&shorter, log->data, unicode_cut(log->data, log->size, LONGEST_LOG * 3 / 4));
    buffer_text(&shorter, "\n[...]\n");
    buffer_text(&shorter,
                log->data + unicode_cut(log->data, log->size, log->size - LONGEST_LOG / 5));
    buffer_free(log);
    *log = shorter;
}

static const Build *settle(KeptBuild *kept, BuildStatus status) {
    if (status != BUILD_READY && kept->folder) {
        folder_remove(kept->folder);
        free(kept->folder);
        kept->folder = NULL;
        kept->size = 0;
        kept->build.launch = (Launch){0};
    }
    shorten_log(&kept->log);
    kept->build.status = status;
    kept->build.log = kept->log.data;
    kept->build.launch.words = kept->command.items;
    return &kept->build;
}

static void digest_order(const Order *order, const char *sha256,
                         unsigned char key[BUILD_KEY_SIZE]) {
    const unsigned char kind[] = {order->is_sandboxed, order->is_executable};
    const int bounds[] = {order->bounds.memory_mb, order->bounds.processes, order->bounds.files_mb};
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, BUILD_KEY_SIZE);
    crypto_generichash_update(&state, kind, sizeof kind);
    crypto_generichash_update(&state, (const void *)bounds, sizeof bounds);
    crypto_generichash_update(&state, (const void *)order->filename, strlen(order->filename) + 1);
    crypto_generichash_update(&state, (const void *)sha256, strlen(sha256));
    crypto_generichash_final(&state, key, BUILD_KEY_SIZE);
}

static const Build *fulfil(Builder *builder, const Order *order) {
    unsigned char key[BUILD_KEY_SIZE];
    char sha256[RECORD_SHA256_SIZE];
    secret_sha256(order->file.bytes, order->file.size, sha256);
    digest_order(order, sha256, key);
    bool is_new;
    KeptBuild *kept = build_cache_take(&builder->cache, key, order->wake, &is_new);
    if (!kept)
        return settle(build_cache_new_apart(), BUILD_WOKEN);
    if (is_new) {
        settle(kept, order->is_executable ? copy_executable(builder, order, kept)
                                          : build_source(builder, order, kept));
        build_cache_finish(&builder->cache, kept);
    }
    return &kept->build;
}

const Build *building_make(Builder *builder, Span file, const char *filename, const Bounds *bounds,
                           bool is_sandboxed, int wake) {
    return fulfil(builder, &(Order){file, filename, *bounds, is_sandboxed, .wake = wake});
}

/* Gives NULL, or why it cannot. */
static const char *read_file(const char *path, Buffer *content) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return strerror(errno);
    char block[16384];
    for (size_t size;
         content->size <= LARGEST_FILE_MB * MB && (size = fread(block, 1, sizeof block, file));)
        buffer_add(content, block, size);
    const char *fault = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    return content->size > LARGEST_FILE_MB * MB ? "it is too large" : fault;
}

static const Build *fulfil_from(Builder *builder, const char *path, Order *order) {
    Buffer content = {0};
    buffer_text(&content, "");
    const char *fault = read_file(path, &content);
    order->file = (Span){content.data, content.size};
    order->filename = path_name(path);
    const Build *build;
    if (fault) {
        KeptBuild *kept = build_cache_new_apart();
        tell(&kept->log, "The file cannot be read: %s.", fault);
        build = settle(kept, BUILD_FAILED);
    } else {
        build = fulfil(builder, order);
    }
    buffer_free(&content);
    return build;
}

const Build *building_make_path(Builder *builder, const char *path, const Bounds *bounds,
                                bool is_sandboxed, int wake) {
    Order order = {.bounds = *bounds, .is_sandboxed = is_sandboxed, .wake = wake};
    return fulfil_from(builder, path, &order);
}

const Build *building_copy_executable(Builder *builder, const char *path, const Bounds *bounds,
                                      int wake) {
    Order order = {.bounds = *bounds, .is_sandboxed = true, .is_executable = true, .wake = wake};
    return fulfil_from(builder, path, &order);
}

const Build *building_find(Builder *builder, const char *sha256, const char *filename,
                           const Bounds *bounds) {
    unsigned char key[BUILD_KEY_SIZE];
    digest_order(&(Order){.filename = filename, .bounds = *bounds, .is_sandboxed = true}, sha256,
                 key);
    KeptBuild *kept = build_cache_find(&builder->cache, key);
    return kept ? &kept->build : NULL;
}

void building_release(Builder *builder, const Build *build) {
    if (build)
        build_cache_release(&builder->cache, (KeptBuild *)build);
}
