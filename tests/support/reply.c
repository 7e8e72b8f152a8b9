#include "tests/support/reply.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void release_json(void *value) {
    json_decref(value);
}

static json_t *keep_json(json_t *value) {
    scope_defer(release_json, value);
    return value;
}

static void release_reply(void *resource) {
    Reply *reply = resource;
    free(reply->headers.data);
    free(reply->body.data);
}

void buffer_append(Received *buffer, const char *data, size_t size) {
    char *grown = realloc(buffer->data, buffer->size + size + 1);
    if (!grown)
        abort();
    memcpy(grown + buffer->size, data, size);
    buffer->data = grown;
    buffer->size += size;
    grown[buffer->size] = '\0';
}

Reply *reply_new(const char *request) {
    Reply *reply = scope_alloc(sizeof *reply);
    reply->request = request;
    buffer_append(&reply->headers, "", 0);
    buffer_append(&reply->body, "", 0);
    scope_defer(release_reply, reply);
    return reply;
}

void reply_finish(Reply *reply) {
    reply->done = true;
    reply->json =
        keep_json(json_loadb(reply->body.data, reply->body.size, JSON_REJECT_DUPLICATES, NULL));
}

const char *reply_describe(const Reply *reply) {
    return text("%s\n%s%.3000s%s", reply->request, reply->headers.data, reply->body.data,
                reply->error ? text("\n(broken off: %s)", reply->error) : "");
}

const char *reply_header(const Reply *reply, const char *name) {
    const char *label = text("\n%s:", name);
    const char *value = strcasestr(reply->headers.data, label);
    if (!value)
        return NULL;
    value += strlen(label);
    value += strspn(value, " ");
    return text("%.*s", (int)strcspn(value, "\r\n"), value);
}

static json_t *find_child(json_t *parent, const char *key) {
    if (!json_is_array(parent))
        return json_object_get(parent, key);
    if (strcmp(key, "#") == 0)
        return keep_json(json_integer((json_int_t)json_array_size(parent)));
    char *end = NULL;
    size_t index = strtoul(key, &end, 10);
    return *end ? NULL : json_array_get(parent, index);
}

json_t *reply_find(const Reply *reply, const char *path) {
    json_t *value = reply->json;
    char *rest = text("%s", path);
    while (value && rest && *rest)
        value = find_child(value, strsep(&rest, "."));
    return value;
}

const char *reply_text(const Reply *reply, const char *path) {
    const char *value = json_string_value(reply_find(reply, path));
    require(value, "no string at %s in\n%s", path, reply_describe(reply));
    return value;
}

int reply_number(const Reply *reply, const char *path) {
    json_t *value = reply_find(reply, path);
    require(json_is_integer(value), "no integer at %s in\n%s", path, reply_describe(reply));
    return (int)json_integer_value(value);
}

double reply_real(const Reply *reply, const char *path) {
    json_t *value = reply_find(reply, path);
    require(json_is_number(value), "no number at %s in\n%s", path, reply_describe(reply));
    return json_number_value(value);
}

static const char *dump(const json_t *value) {
    if (!value)
        return "absent";
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
    scope_defer(free, dumped);
    return dumped;
}

const char *reply_dump(const Reply *reply, const char *path) {
    json_t *value = reply_find(reply, path);
    require(value, "nothing at %s in\n%s", path, reply_describe(reply));
    return dump(value);
}

Reply *expect_status_at(Place place, Reply *reply, int status) {
    if (reply->status != status || reply->error)
        fail_at(place, "expected status %d from\n%s", status, reply_describe(reply));
    return reply;
}

static void expect_value(Place place, const Reply *reply, const char *path, const json_t *wanted) {
    json_t *actual = reply_find(reply, path);
    if (!json_equal(actual, wanted))
        fail_at(place, "\"%s\" is %s, not %s, in\n%s", path, dump(actual), dump(wanted),
                reply_describe(reply));
}

Reply *expect_json_at(Place place, Reply *reply, int status, const char *expected) {
    expect_status_at(place, reply, status);
    json_error_t error;
    json_t *values =
        keep_json(json_loads(text_replace(expected, "'", "\""), JSON_REJECT_DUPLICATES, &error));
    if (json_object_size(values) == 0)
        fail_at(place, "the test expects nothing, or no JSON object: %s %s", expected, error.text);
    const char *path = NULL;
    json_t *wanted = NULL;
    json_object_foreach(values, path, wanted) {
        expect_value(place, reply, path, wanted);
    }
    return reply;
}

Reply *expect_problem_at(Place place, Reply *reply, int status, const char *code) {
    expect_json_at(place, reply, status, text("{'status': %d, 'code': '%s'}", status, code));
    if (!*reply_text(reply, "title") || !*reply_text(reply, "detail"))
        fail_at(place, "an empty title or detail in\n%s", reply_describe(reply));
    return expect_header_at(place, reply, "Content-Type", "application/problem+json");
}

Reply *expect_invalid_at(Place place, Reply *reply, const char *field) {
    expect_problem_at(place, reply, 422, "invalid_field");
    return expect_json_at(place, reply, 422, text("{'field': '%s'}", field));
}

Reply *expect_header_at(Place place, Reply *reply, const char *name, const char *part) {
    const char *value = reply_header(reply, name);
    if (!value || !strcasestr(value, part))
        fail_at(place, "expected a %s header with \"%s\" in\n%s", name, part,
                reply_describe(reply));
    return reply;
}

Reply *expect_mention_at(Place place, Reply *reply, const char *path, const char *part) {
    if (!strcasestr(reply_text(reply, path), part))
        fail_at(place, "%s does not mention \"%s\" in\n%s", path, part, reply_describe(reply));
    return reply;
}

Reply *expect_time_at(Place place, Reply *reply, const char *path) {
    const char *pattern = text_replace("####-##-##T##:##:##.###Z", "#", "[0-9]");
    if (fnmatch(pattern, reply_text(reply, path), 0) != 0)
        fail_at(place, "%s is not a UTC time with milliseconds in\n%s", path,
                reply_describe(reply));
    return reply;
}

Reply *expect_same_at(Place place, Reply *reply, const Reply *other, const char *path) {
    json_t *wanted = reply_find(other, path);
    if (!wanted)
        fail_at(place, "nothing at \"%s\" in\n%s", path, reply_describe(other));
    expect_value(place, reply, path, wanted);
    return reply;
}
