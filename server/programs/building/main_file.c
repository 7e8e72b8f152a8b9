#include "server/programs/building/main_file.h"

const Language *main_file_language(const Languages *languages, const File *file) {
    return file->is_set_aside ? NULL : languages_find(languages, file->path, NULL);
}

void main_file_set_aside(const Languages *languages, Files *files) {
    static const char *const FOLDERS[] = {"test", "tests", "node_modules", NULL};
    bool has_other_source = false;
    for (size_t i = 0; i < files->count; i++)
        has_other_source |= main_file_language(languages, &files->items[i]) &&
                            !path_has_part(files->items[i].path, FOLDERS);
    for (size_t i = 0; has_other_source && i < files->count; i++)
        files->items[i].is_set_aside = path_has_part(files->items[i].path, FOLDERS);
}

bool main_file_looks_like_one(const Language *language, const File *file) {
    return language->has_main_pattern &&
           regexec(&language->main_pattern, file->bytes.data, 0, NULL, 0) == 0;
}

/* A claim to be the main file. The lowest wins. A path has fewer than 1000 folders. */
enum {
    CALLED_MAIN = 0,
    CALLED_BOT = 1000,
    LOOKS_LIKE_ONE = 2000,
    ANY_SOURCE,
    NAMED_JAR,
    ANY_JAR,
    NO_CLAIM
};

static int claim_of(const Languages *languages, const File *file) {
    const Language *language = main_file_language(languages, file);
    if (!language)
        return NO_CLAIM;
    const char *name = path_name(file->path);
    Span stem = {name, (size_t)(strrchr(name, '.') - name)};
    int folders = path_count_folders(file->path);
    /* A jar among sources is a library, or was made from them. */
    if (path_ends_with(name, ".jar"))
        return span_is_word(stem, "main") || span_is_word(stem, "bot") ? NAMED_JAR : ANY_JAR;
    if (span_is_word(stem, "main") || span_is_word(stem, "__main__"))
        return CALLED_MAIN + folders;
    if (span_is_word(stem, "bot"))
        return CALLED_BOT + folders;
    return main_file_looks_like_one(language, file) ? LOOKS_LIKE_ONE : ANY_SOURCE;
}

File *main_file_choose(const Languages *languages, Files *files, Buffer *log) {
    enum { MOST_NAMED = 6 };
    File *chosen = NULL;
    Buffer rivals = {0};
    int best = NO_CLAIM, count = 0;
    for (size_t i = 0; i < files->count; i++) {
        int claim = claim_of(languages, &files->items[i]);
        if (claim < best) {
            best = claim;
            chosen = &files->items[i];
            count = 0;
            buffer_free(&rivals);
        }
        if (claim == best && ++count <= MOST_NAMED)
            buffer_format(&rivals, "%s%s", count > 1 ? ", " : "", files->items[i].path);
    }
    if (count > 1)
        tell(log,
             "The program could start from any of %s%s. Call the right one main, as in main.py or "
             "Main.java, and no other.",
             rivals.data, count > MOST_NAMED ? " and more" : "");
    buffer_free(&rivals);
    return count == 1 ? chosen : NULL;
}
