/* No more of Java is read than it takes to find those names. If the source is wrong, they may be
 * too, and javac then says what is wrong with it. */
#include "server/programs/building/java.h"

#include <ctype.h>
#include <stdlib.h>

#include "server/programs/building/archive.h"

enum { LONGEST_CLASS_NAME = 200 };

static bool is_letter(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool is_name(Span token) {
    return is_letter(*token.bytes) && token.size <= LONGEST_CLASS_NAME &&
           unicode_valid_size(token.bytes, token.size) == token.size;
}

static bool is(Span token, const char *text) {
    return token.size == strlen(text) && span_starts_with(token, text);
}

static const char *skip_until(const char *at, const char *end, bool has_escapes) {
    for (; *at && strncmp(at, end, strlen(end)) != 0; at++)
        at += has_escapes && *at == '\\' && at[1];
    return *at ? at + strlen(end) : at;
}

/* A word or one other character, passing over comments and literals. At the end it is empty. */
static Span next_token(const char **text) {
    const char *at = *text;
    for (;;) {
        if (isspace((unsigned char)*at))
            at++;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\r\n");
        else if (strncmp(at, "/*", 2) == 0)
            at = skip_until(at + 2, "*/", false);
        else if (strncmp(at, "\"\"\"", 3) == 0)
            at = skip_until(at + 3, "\"\"\"", true);
        else if (*at == '"' || *at == '\'')
            at = skip_until(at + 1, (char[]){*at, '\0'}, true);
        else
            break;
    }
    size_t size = *at != '\0';
    while (is_letter(*at) && is_letter(at[size]))
        size++;
    *text = at + size;
    return (Span){at, size};
}

typedef struct {
    Buffer package; /* with a dot after it */
    Span public_type, main_type;
    bool has_bare_main; /* outside any class, as Java 25 allows */
} Outline;

static void read_package(const char **text, Buffer *package) {
    for (Span token;
         (token = next_token(text)).size && (is_letter(*token.bytes) || is(token, "."));)
        buffer_add(package, token.bytes, token.size);
    buffer_text(package, ".");
}

static Outline outline_of(const char *text) {
    Outline outline = {0};
    Span before = {""}, type = {""};
    bool is_public = false;
    int depth = 0;
    for (Span token; (token = next_token(&text)).size; before = token) {
        depth += is(token, "{") - is(token, "}");
        bool is_main = is(before, "void") && is(token, "main");
        if (is_main && depth == 1 && (is_public || !outline.main_type.size))
            outline.main_type = type;
        if (depth != 0)
            continue;
        outline.has_bare_main |= is_main;
        is_public = is(token, "public") || (is_public && !is(token, "}"));
        if (is(token, "package") && !outline.package.size)
            read_package(&text, &outline.package);
        bool names_type = is(before, "class") || is(before, "interface") || is(before, "enum") ||
                          is(before, "record");
        if (names_type && is_name(token)) {
            type = token;
            if (is_public && !outline.public_type.size)
                outline.public_type = token;
        }
    }
    return outline;
}

static void add_span(Buffer *buffer, Span text) {
    buffer_add(buffer, text.bytes, unicode_valid_size(text.bytes, text.size));
}

void java_read_source(File *source, Buffer *main_class) {
    Outline outline = outline_of(source->bytes.data);
    if (outline.public_type.size && !outline.has_bare_main) {
        Buffer stem = {0};
        add_span(&stem, outline.public_type);
        file_rename(source, stem.data, ".java");
        buffer_free(&stem);
    }
    if (main_class) {
        const char *name = path_name(source->path);
        Span stem = {name, strlen(name) - strlen(".java")};
        if (outline.package.size && outline.package.size <= LONGEST_CLASS_NAME)
            add_span(main_class, span_of(outline.package.data));
        add_span(main_class,
                 outline.main_type.size && !outline.has_bare_main ? outline.main_type : stem);
    }
    buffer_free(&outline.package);
}

/* A manifest's line goes on in the next if that begins with a space. */
static void read_manifest(const char *text, Buffer *main_class) {
    static const char LABEL[] = "Main-Class:";
    while (*text && strncasecmp(text, LABEL, strlen(LABEL)) != 0)
        text = skip_until(text, "\n", false);
    if (!*text)
        return;
    text += strlen(LABEL);
    do {
        add_span(main_class, unicode_trim(text, strcspn(text, "\n")));
        text = skip_until(text, "\n", false);
    } while (*text == ' ');
}

/* A class file lists each name and each signature that it uses, after its length. */
static bool has_main(const File *file) {
    static const char NAME[] = "\1\0\4main", SIGNATURE[] = "\1\0\26([Ljava/lang/String;)V";
    return path_ends_with(file->path, ".class") &&
           memmem(file->bytes.data, file->bytes.size, NAME, sizeof NAME - 1) &&
           memmem(file->bytes.data, file->bytes.size, SIGNATURE, sizeof SIGNATURE - 1);
}

static bool find_only_main(const Files *files, Buffer *main_class, Buffer *log) {
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (!has_main(&files->items[i]))
            continue;
        const char *path = files->items[i].path;
        buffer_text(main_class, count++ ? ", " : "");
        for (size_t j = 0; j < strlen(path) - strlen(".class"); j++)
            buffer_add(main_class, path[j] == '/' ? "." : &path[j], 1);
    }
    if (!count)
        return tell(log, "The jar has no Main-Class in its manifest, and no class with a main "
                         "method. Export it as a runnable jar, or hand in your .java files.");
    return count == 1 ||
           tell(log,
                "The jar has no Main-Class in its manifest, and several classes have a main "
                "method. Export it as a runnable jar, with one of: %s.",
                main_class->data);
}

bool java_read_jar(const File *jar, Buffer *main_class, Buffer *log) {
    Files files = {0};
    bool is_good = archive_unpack(file_bytes(jar), ARCHIVE_MOST_ENTRIES, &files, log);
    for (size_t i = 0; is_good && i < files.count && !main_class->size; i++)
        if (strcasecmp(files.items[i].path, "META-INF/MANIFEST.MF") == 0)
            read_manifest(files.items[i].bytes.data, main_class);
    is_good = is_good && (main_class->size || find_only_main(&files, main_class, log));
    files_free(&files);
    /* java would take some other names for its options. */
    return is_good && ((main_class->size <= ARCHIVE_LONGEST_PATH && is_letter(*main_class->data)) ||
                       tell(log, "The jar's Main-Class is not the name of a class."));
}
