#include "tests/routes/description.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "api/description.h"
#include "server/features/list.h"

static json_t *document;

void description_load(void) {
    site_add_features(FEATURES);
    const EmbeddedFile *file = API_DESCRIPTION;
    json_error_t error;
    document = json_loadb(file->bytes, file->size, JSON_REJECT_DUPLICATES, &error);
    cr_assert(document, "openapi.json, line %d: %s", error.line, error.text);
}

void description_free(void) {
    json_decref(document);
}

json_t *description(void) {
    return document;
}

/* Takes the first name off `names`. */
static json_t *step(json_t *value, const char **names) {
    size_t size = strcspn(*names, "/");
    json_t *found = json_object_getn(value, *names, size);
    *names += size + ((*names)[size] == '/');
    return found;
}

static json_t *target_of(json_t *value) {
    const char *reference = json_string_value(json_object_get(value, "$ref"));
    if (!reference)
        return NULL;
    json_t *target = document;
    for (const char *names = reference + strlen("#/"); *names;)
        target = step(target, &names);
    cr_assert(target, "%s leads nowhere", reference);
    return target;
}

json_t *member(json_t *value, const char *names) {
    while (value && *names) {
        const char *rest = names;
        json_t *own = step(value, &rest);
        value = own ? own : target_of(value);
        names = own ? rest : names;
    }
    return value;
}

const char *member_text(json_t *value, const char *names) {
    const char *text = json_string_value(member(value, names));
    return text ? text : "";
}

bool list_has_text(const json_t *list, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item && strcmp(item, text) == 0)
            return true;
    }
    return false;
}

json_t *operation_of(const Route *route) {
    char method[16] = "";
    for (size_t i = 0; route->method[i]; i++)
        method[i] = (char)tolower(route->method[i]);
    return json_object_get(json_object_get(member(document, "paths"), route->path), method);
}

void for_each_operation(void (*check)(const Route *route, json_t *operation, const char *label)) {
    int count = 0;
    for (const Feature *const *feature = features(); *feature; feature++)
        for (const Route *const *table = (*feature)->routes; *table; table++) {
            for (const Route *route = *table; route->method; route++) {
                json_t *operation = operation_of(route);
                char label[128];
                snprintf(label, sizeof label, "%s %s", route->method, route->path);
                if (operation)
                    check(route, operation, label);
                count += operation != NULL;
            }
        }
    cr_assert_gt(count, 0);
}
