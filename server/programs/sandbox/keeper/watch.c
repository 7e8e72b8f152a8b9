#include "server/programs/sandbox/keeper/watch.h"

#include <sys/statvfs.h>

enum { KB_FOR_EACH_FILE = 1, LAST_WORDS_SIZE = 8192 };

/* What languages say when memory is refused them, by the system or by their own heap. */
static const char *const WORDS_FOR_NO_MEMORY[] = {
    "MemoryError", "bad_alloc", "memory allocation of", "out of memory", "Cannot allocate memory",
    NULL};

static int64_t held_kb(const char *file_system) {
    struct statvfs usage;
    if (statvfs(file_system, &usage) != 0)
        return 0;
    return (int64_t)((usage.f_blocks - usage.f_bfree) * usage.f_frsize / 1024 +
                     (usage.f_files - usage.f_ffree) * KB_FOR_EACH_FILE);
}

void watch_begin(Watch *watch) {
    watch->sources_kb = watch->is_build ? held_kb(SANDBOX_FOLDER) : 0;
}

ReportKind watch_check(const Watch *watch, const Census *census) {
    const Bounds *bounds = &watch->bounds;
    if (census->count > bounds->processes)
        return REPORT_OVER_PROCESSES;
    int64_t temporary_kb = held_kb("/tmp") - KB_FOR_EACH_FILE; /* the folder itself is ours */
    int64_t built_kb = watch->is_build ? held_kb(SANDBOX_FOLDER) - watch->sources_kb : 0;
    if (MAX(temporary_kb, built_kb) > bounds->files_mb * 1024L)
        return REPORT_OVER_FILES;
    return census_holds_more(census, bounds->memory_mb * 1024L - temporary_kb - built_kb)
               ? REPORT_OVER_MEMORY
               : REPORT_READY;
}

bool watch_may_have_missed_threads(const Watch *watch, const Census *before, const Census *after) {
    return before->count + after->last_id - before->last_id > watch->bounds.processes;
}

static bool says(const char *words, size_t size, const char *phrase) {
    return memmem(words, size, phrase, strlen(phrase));
}

ReportKind watch_read_last_words(const Watch *watch, const Tail *log) {
    /* A compiler quotes its sources, so its words say nothing of itself. */
    if (watch->is_build)
        return REPORT_ENDED;
    char words[LAST_WORDS_SIZE];
    size_t size = tail_copy(log, words, sizeof words);
    if (says(words, size, "No space left on device"))
        return REPORT_OVER_FILES;
    for (const char *const *phrase = WORDS_FOR_NO_MEMORY; *phrase; phrase++)
        if (says(words, size, *phrase))
            return REPORT_OVER_MEMORY;
    return REPORT_ENDED;
}
