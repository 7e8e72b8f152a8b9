#include "server/programs/building/languages.h"

#include <errno.h>
#include <stdio.h>

#include "api/wording.h"
#include "server/programs/building/command.h"
#include "server/programs/building/unpacking.h"

enum { LONGEST_NAME = 20, LONGEST_EXTENSION = 12 };

#define LETTERS "abcdefghijklmnopqrstuvwxyz0123456789+#_-"

static bool is_made_of(const char *text, const char *letters, size_t longest) {
    return *text && strlen(text) <= longest && !text[strspn(text, letters)];
}

static bool check_members(json_t *row, Buffer *why) {
    static const char *const MEMBERS[] = {"extensions", "find", "language", "main", "build", "run"};
    const char *name;
    const json_t *value;
    json_object_foreach(row, name, value) {
        Alternatives others = {name};
        bool is_known = false;
        for (size_t i = 0; i < sizeof MEMBERS / sizeof *MEMBERS; i++) {
            is_known |= strcmp(name, MEMBERS[i]) == 0;
            alternatives_add(&others, MEMBERS[i]);
        }
        if (!is_known)
            return tell(why, "%s is none of %s.%s", wording_quote(name).text, others.names,
                        others.guess);
    }
    return true;
}

/* Null is as good as no member, so that an operator can take one away. */
static const json_t *member_of(const json_t *row, const char *name) {
    const json_t *value = json_object_get(row, name);
    return json_is_null(value) ? NULL : value;
}

static bool read_list(const json_t *row, const char *name, bool is_needed, const json_t **list,
                      Buffer *why) {
    *list = member_of(row, name);
    if (!*list)
        return !is_needed || tell(why, "it needs \"%s\".", name);
    bool is_good = json_array_size(*list) > 0;
    for (size_t i = 0; i < json_array_size(*list); i++)
        is_good &= json_is_string(json_array_get(*list, i));
    return is_good || tell(why, "\"%s\" must be a list of texts, with at least one.", name);
}

static bool read_command(const json_t *row, const char *name, bool is_needed,
                         const json_t **command, Buffer *why) {
    static const Blanks EXAMPLE = {"/bin/tool", "./main", "Main"};
    if (!read_list(row, name, is_needed, command, why))
        return false;
    Words words = {0};
    bool is_good = command_fill(*command, strcmp(name, "find") ? &EXAMPLE : NULL, &words, why);
    words_free(&words);
    return is_good;
}

static bool check_extensions(const Languages *earlier, const Language *language, Buffer *why) {
    for (size_t i = 0; i < json_array_size(language->extensions); i++) {
        const char *extension = json_string_value(json_array_get(language->extensions, i));
        if (*extension != '.' || !is_made_of(extension + 1, LETTERS, LONGEST_EXTENSION))
            return tell(why, "an extension is a dot and small letters, as \".py\", not %s.",
                        wording_quote(extension).text);
        const Language *other = languages_find(earlier, extension, NULL);
        if (other || unpacking_is_archive(extension))
            return tell(why, "%s already belongs to %s.", extension,
                        other ? other->name : "archives");
    }
    return true;
}

static bool read_owner(const Languages *earlier, const json_t *row, Language *language,
                       Buffer *why) {
    const json_t *owner = member_of(row, "language");
    if (!owner == !language->find)
        return tell(why, "it needs either \"find\" or \"language\".");
    language->owner = owner ? NULL : language;
    for (size_t i = 0; json_is_string(owner) && i < earlier->count; i++)
        if (strcmp(earlier->items[i].name, json_string_value(owner)) == 0)
            language->owner = earlier->items[i].owner;
    return language->owner || tell(why, "\"language\" must be the name of an earlier language.");
}

static bool read_main_pattern(const json_t *row, Language *language, Buffer *why) {
    const json_t *pattern = member_of(row, "main");
    if (!pattern)
        return true;
    language->has_main_pattern =
        json_is_string(pattern) && regcomp(&language->main_pattern, json_string_value(pattern),
                                           REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0;
    return language->has_main_pattern ||
           tell(why, "\"main\" must be a regular expression, as for grep -E.");
}

static bool add_row(Languages *languages, const char *name, json_t *row, Buffer *why) {
    Language *language = &languages->items[languages->count];
    language->name = name;
    if (!is_made_of(name, LETTERS, LONGEST_NAME))
        return tell(why, "a name has up to %d small letters, digits and + # _ -.", LONGEST_NAME);
    if (!json_is_object(row))
        return tell(why, "a language is an object, or null to take it out.");
    bool is_good =
        check_members(row, why) && read_list(row, "extensions", true, &language->extensions, why) &&
        check_extensions(languages, language, why) &&
        read_command(row, "find", false, &language->find, why) &&
        read_command(row, "build", false, &language->build, why) &&
        read_command(row, "run", true, &language->run, why) &&
        read_owner(languages, row, language, why) && read_main_pattern(row, language, why);
    languages->count += is_good;
    return is_good;
}

static bool lay_over(json_t *table, const char *path, Buffer *why) {
    FILE *file = fopen(path, "re");
    if (!file)
        return tell(why, "%s.", strerror(errno));
    json_error_t error;
    json_t *changes = json_loadf(file, JSON_REJECT_DUPLICATES, &error);
    fclose(file);
    bool is_good = json_is_object(changes);
    if (is_good)
        json_object_update_recursive(table, changes);
    else if (changes)
        tell(why, "it must be an object, with a member for each language.");
    else
        tell(why, "it is not JSON: %s (line %d, column %d).", error.text, error.line, error.column);
    json_decref(changes);
    return is_good;
}

/* Taking a language out takes out those that borrow its toolchain. */
static bool is_taken_out(const json_t *table, const json_t *row) {
    const char *owner = json_string_value(json_object_get(row, "language"));
    return json_is_null(row) || (owner && json_is_null(json_object_get(table, owner)));
}

static bool read_rows(Languages *languages, Buffer *why) {
    languages->items = memory_new(json_object_size(languages->table) * sizeof *languages->items);
    const char *name;
    json_t *row;
    json_object_foreach(languages->table, name, row) {
        Buffer fault = {0};
        if (is_taken_out(languages->table, row) || add_row(languages, name, row, &fault))
            continue;
        buffer_format(why, "in %s, %s", wording_quote(name).text, fault.data);
        buffer_free(&fault);
        return false;
    }
    return true;
}

bool languages_load(Languages *languages, const char *path, Buffer *why) {
    *languages = (Languages){.table = json_loads(command_built_in("languages.json"), 0, NULL)};
    Buffer fault = {0};
    if ((!path || lay_over(languages->table, path, &fault)) && read_rows(languages, &fault))
        return true;
    buffer_format(why, "--languages %s: %.*s", path ? path : "", (int)fault.size - 1, fault.data);
    buffer_free(&fault);
    return false;
}

void languages_free(Languages *languages) {
    for (size_t i = 0; i < languages->count; i++)
        if (languages->items[i].has_main_pattern)
            regfree(&languages->items[i].main_pattern);
    free(languages->items);
    json_decref(languages->table);
}

const Language *languages_find(const Languages *languages, const char *filename,
                               const char **extension) {
    for (size_t i = 0; i < languages->count; i++) {
        const json_t *extensions = languages->items[i].extensions;
        for (size_t j = 0; j < json_array_size(extensions); j++) {
            const char *ending = json_string_value(json_array_get(extensions, j));
            if (!path_ends_with(filename, ending))
                continue;
            if (extension)
                *extension = ending;
            return &languages->items[i];
        }
    }
    return NULL;
}
