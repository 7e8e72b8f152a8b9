#include "server/programs/building/command.h"

#include <sys/param.h>

#include "db/embedded.h"
#include "server/programs/building/files.h"

extern const EmbeddedFile BUILDING_FILES[];

const char *command_built_in(const char *name) {
    const EmbeddedFile *file = BUILDING_FILES;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->bytes;
}

/* The rest is for the runtime's own code, stacks and compiler. */
static int heap_mb(int memory_mb) {
    enum { RUNTIME_MB = 80, LEAST_HEAP_MB = 16 };
    return MAX(LEAST_HEAP_MB, memory_mb - MAX(RUNTIME_MB, memory_mb / 4));
}

static bool add_value(Buffer *word, const char *name, const Blanks *blanks) {
    const char *script = command_built_in(name);
    if (!script && !blanks)
        return false;
    if (script)
        buffer_text(word, script);
    else if (strcmp(name, "tool") == 0)
        buffer_text(word, blanks->tool);
    else if (strcmp(name, "bin") == 0)
        buffer_add(word, blanks->tool, (size_t)(path_name(blanks->tool) - 1 - blanks->tool));
    else if (strcmp(name, "main") == 0)
        buffer_text(word, blanks->main);
    else if (strcmp(name, "class") == 0)
        buffer_text(word, blanks->main_class);
    else if (strcmp(name, "memory_mb") == 0)
        buffer_integer(word, blanks->memory_mb);
    else if (strcmp(name, "heap_mb") == 0)
        buffer_integer(word, heap_mb(blanks->memory_mb));
    else
        return false;
    return true;
}

/* What is filled in is not read again, so a file's name cannot hold a blank. Other braces stay, and
 * so does a shell's ${name}. */
static bool fill_word(const char *pattern, const Blanks *blanks, Buffer *word, Buffer *why) {
    buffer_text(word, "");
    for (const char *at = pattern; *at; at++) {
        size_t size = *at == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_.") : 0;
        if (!size || at[size + 1] != '}' || (at > pattern && at[-1] == '$')) {
            buffer_add(word, at, 1);
            continue;
        }
        Buffer name = {0};
        buffer_add(&name, at + 1, size);
        bool is_known = add_value(word, name.data, blanks) ||
                        tell(why,
                             "{%s} cannot be filled in. \"build\" and \"run\" have {tool}, {bin}, "
                             "{main}, {class}, {memory_mb} and {heap_mb}; and {sources} and "
                             "{parts} as whole words.",
                             name.data);
        buffer_free(&name);
        if (!is_known)
            return false;
        at += size + 1;
    }
    return true;
}

static const Words *list_named(const char *pattern, const Blanks *blanks) {
    if (blanks && strcmp(pattern, "{sources}") == 0)
        return &blanks->sources;
    return blanks && strcmp(pattern, "{parts}") == 0 ? &blanks->parts : NULL;
}

bool command_fill(const json_t *command, const Blanks *blanks, Words *words, Buffer *why) {
    bool is_good = true;
    for (size_t i = 0; is_good && i < json_array_size(command); i++) {
        const char *pattern = json_string_value(json_array_get(command, i));
        const Words *list = list_named(pattern, blanks);
        for (size_t j = 0; list && j < list->count; j++)
            words_add(words, list->items[j]);
        if (list)
            continue;
        Buffer word = {0};
        is_good = fill_word(pattern, blanks, &word, why);
        words_add(words, word.data);
        buffer_free(&word);
    }
    return is_good;
}
