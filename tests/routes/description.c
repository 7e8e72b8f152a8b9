#include "tests/routes/description.h"

#include <string.h>

#include "api/description.h"
#include "server/features/list.h"
#include "server/site/service/opening.h"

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

void for_each_operation(void (*check)(const char *method, const char *path, json_t *operation)) {
    const char *path, *method;
    json_t *item, *operation;
    cr_assert_gt(json_object_size(member(document, "paths")), 0);
    json_object_foreach(member(document, "paths"), path, item) {
        json_object_foreach(item, method, operation) {
            if (strcmp(method, "parameters") != 0)
                check(method, path, operation);
        }
    }
}
