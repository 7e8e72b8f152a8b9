#include "server/programs/building/recipe.h"

#include "api/charset.h"
#include "server/programs/building/java.h"
#include "server/programs/building/main_file.h"
#include "server/programs/building/unpacking.h"

/* A language's files are text, except for these. */
static bool is_jar(const char *path) {
    return path_ends_with(path, ".jar");
}

static bool refuse_kind(const char *name, const char *kind, Buffer *log) {
    return tell(log,
                "%s is %s. Hand in your source code as plain text, or a " ARCHIVE_ENDINGS_TEXT
                " of it, under a name that ends accordingly.",
                name, kind);
}

/* Compilers want UTF-8 without a byte-order mark. Bytes in a charset that no mark names stay as
 * they are, since C takes them, and so does Python if the file names their charset. */
static void decode_source(File *source, const char *name, Buffer *hint) {
    Buffer text = {0};
    Problem problem = {0};
    buffer_text(&text, "");
    if (charset_decode(file_bytes(source), NULL, &text, &problem)) {
        buffer_free(&source->bytes);
        source->bytes = text;
        return;
    }
    if (!hint->size)
        tell(hint, "Line %d of %s is not in UTF-8. If that is the cause, save the file as UTF-8.",
             problem.line, name);
    buffer_free(&text);
}

static bool check_main(const File *main, const char *name, Buffer *log) {
    if (!unicode_trim(main->bytes.data, main->bytes.size).size)
        return tell(log, "%s is empty. Was it saved?", name);
    const char *kind = is_jar(main->path) ? NULL : unpacking_recognise(file_bytes(main), name);
    return !kind || refuse_kind(name, kind, log);
}

static File *read_archive(Recipe *recipe, const Languages *languages, Span bytes, const char *name,
                          Buffer *log) {
    Files *files = &recipe->files;
    const char *kind = unpacking_begins_as_archive(bytes) ? NULL : unpacking_recognise(bytes, name);
    if (kind) {
        refuse_kind(name, kind, log);
        return NULL;
    }
    if (!unpacking_read_archive(bytes, files, log))
        return NULL;
    main_file_set_aside(languages, files);
    size_t sources = 0;
    for (File *file = files->items; file < files->items + files->count; file++) {
        if (!main_file_language(languages, file))
            continue;
        sources++;
        if (!is_jar(file->path))
            decode_source(file, file->path, &recipe->hint);
    }
    if (!sources) {
        recipe->is_of_no_language = true;
        tell(log, "The archive has no source file of a known language: it has %s%s.",
             files->items[0].path, files->count > 1 ? " and others" : "");
        return NULL;
    }
    File *main = main_file_choose(languages, files, log);
    if (main && sources > 1)
        tell(log, "The program starts from %s.", main->path);
    return main && check_main(main, main->path, log) ? main : NULL;
}

static File *read_single_file(Recipe *recipe, const Languages *languages, Span bytes,
                              const char *name, Buffer *log) {
    const char *extension;
    if (!languages_find(languages, name, &extension)) {
        const char *kind = unpacking_recognise(bytes, name);
        recipe->is_of_no_language = true;
        if (kind)
            refuse_kind(name, kind, log);
        else
            tell(log, "The name %s does not end as that of any known language.", name);
        return NULL;
    }
    files_add(&recipe->files, "main", bytes);
    File *main = recipe->files.items;
    file_rename(main, "main", extension);
    if (!is_jar(name))
        decode_source(main, name, &recipe->hint);
    return check_main(main, name, log) ? main : NULL;
}

/* Compilers go by a lower-case extension. A lone source file becomes main.py or the like: nothing
 * imports it, and as random.py it would import itself in place of the library's. */
static void name_sources(Recipe *recipe, const Languages *languages, File *main) {
    Files *files = &recipe->files;
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += main_file_language(languages, &files->items[i]) == recipe->language;
    for (File *file = files->items; file < files->items + files->count; file++) {
        if (main_file_language(languages, file) != recipe->language)
            continue;
        const char *extension = "";
        languages_find(languages, file->path, &extension);
        memcpy(strrchr(file->path, '.'), extension, strlen(extension));
        bool is_java = strcmp(extension, ".java") == 0;
        if (count == 1)
            file_rename(file, is_java ? "Main" : "main", extension);
        if (is_java)
            java_read_source(file, file == main ? &recipe->main_class : NULL);
    }
}

/* So that no compiler takes a name for an option. */
static void add_path(Words *words, const File *file) {
    Buffer path = {0};
    buffer_format(&path, "./%s", file->path);
    words_add(words, path.data);
    buffer_free(&path);
}

/* Adds a line for each file that a source names in an #include "...". */
static void add_includes(Buffer *names, const char *source) {
    static const char DIRECTIVE[] = "#include";
    for (const char *at = source; (at = strstr(at, DIRECTIVE));) {
        bool begins_line = at == source || at[-1] == '\n';
        at += strlen(DIRECTIVE);
        at += strspn(at, " \t");
        if (!begins_line || *at != '"')
            continue;
        const char *end = at + 1 + strcspn(at + 1, "\"\n"), *name = end;
        while (name > at + 1 && name[-1] != '/')
            name--;
        buffer_format(names, "%.*s\n", (int)(end - name), name);
    }
}

static bool is_listed(const Buffer *lines, const char *name) {
    Buffer line = {0};
    buffer_format(&line, "\n%s\n", name);
    bool is_there = strstr(lines->data, line.data);
    buffer_free(&line);
    return is_there;
}

/* The parts are what a linker can join to the main file: no second program, and nothing twice. */
static void list_sources(Recipe *recipe, const Languages *languages, const File *main) {
    enum { MOST_INCLUDED_BYTES = 64 * 1024 }; /* which bounds the search among them */
    const Files *files = &recipe->files;
    Blanks *blanks = &recipe->blanks;
    Buffer included = {0};
    buffer_text(&included, "\n");
    for (size_t i = 0; i < files->count; i++)
        add_includes(&included, files->items[i].bytes.data);
    if (included.size > MOST_INCLUDED_BYTES)
        included.data[MOST_INCLUDED_BYTES] = '\0';
    add_path(&blanks->sources, main);
    add_path(&blanks->parts, main);
    for (const File *file = files->items; file < files->items + files->count; file++) {
        if (file == main || main_file_language(languages, file) != recipe->language)
            continue;
        add_path(&blanks->sources, file);
        if (!main_file_looks_like_one(recipe->language, file) &&
            !is_listed(&included, path_name(file->path)))
            add_path(&blanks->parts, file);
    }
    blanks->main = blanks->sources.items[0];
    buffer_free(&included);
}

static bool follow_main(Recipe *recipe, const Languages *languages, File *main, Buffer *log) {
    recipe->language = main_file_language(languages, main);
    buffer_text(&recipe->main_class, "");
    if (is_jar(main->path) && !java_read_jar(main, &recipe->main_class, log))
        return false;
    name_sources(recipe, languages, main);
    list_sources(recipe, languages, main);
    recipe->blanks.main_class = recipe->main_class.data;
    return files_sort(&recipe->files, log); /* the new names may clash */
}

bool recipe_make(Recipe *recipe, const Languages *languages, Span file, const char *filename,
                 Buffer *log) {
    /* A name on this machine may be in any charset. Its ending is all that matters. */
    Buffer valid = {0};
    buffer_text(&valid, path_name(filename));
    for (size_t at; (at = unicode_valid_size(valid.data, valid.size)) < valid.size;)
        valid.data[at] = '?';
    char *name = unicode_one_line(valid.data);
    File *main = NULL;
    if (!file.size)
        tell(log, "%s is empty. Was it saved?", name);
    else if (unpacking_is_archive(name))
        main = read_archive(recipe, languages, file, name, log);
    else
        main = read_single_file(recipe, languages, file, name, log);
    free(name);
    buffer_free(&valid);
    return main && follow_main(recipe, languages, main, log);
}

void recipe_free(Recipe *recipe) {
    files_free(&recipe->files);
    words_free(&recipe->blanks.sources);
    words_free(&recipe->blanks.parts);
    buffer_free(&recipe->hint);
    buffer_free(&recipe->main_class);
}
