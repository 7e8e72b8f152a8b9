#include "api/multipart.h"

typedef struct {
    Span rest;
    Span boundary; /* with its two leading dashes */
    bool ended;
} Parts;

typedef struct {
    Span name, value;
} Part;

/* Takes what comes before `separator`, or else everything. */
static Span take_until(Span *rest, char separator) {
    const char *end = memchr(rest->bytes, separator, rest->size);
    Span taken = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    *rest = span_skip(*rest, taken.size + (end != NULL));
    return taken;
}

static Span take_trimmed(Span *rest, char separator) {
    Span taken = take_until(rest, separator);
    return unicode_trim(taken.bytes, taken.size);
}

static bool closes(Span line, size_t boundary_size) {
    return line.size == boundary_size + 2 && span_starts_with(span_skip(line, boundary_size), "--");
}

static Parts begin(Span body) {
    Parts parts = {body};
    parts.boundary = take_trimmed(&parts.rest, '\n');
    /* A form without fields is its closing line alone. */
    parts.ended = !unicode_trim(parts.rest.bytes, parts.rest.size).size &&
                  closes(parts.boundary, parts.boundary.size - 2);
    return parts;
}

/* Of: form-data; name="move"; filename="a;b.txt". Some senders leave out the quotes. */
static Span find_name(Span parameters) {
    take_until(&parameters, ';');
    while (parameters.size) {
        Span key = take_trimmed(&parameters, '='), value;
        if (span_starts_with(parameters, "\"")) {
            parameters = span_skip(parameters, 1);
            value = take_until(&parameters, '"');
            take_until(&parameters, ';');
        } else {
            value = take_trimmed(&parameters, ';');
        }
        if (span_is_word(key, "name"))
            return value;
    }
    return (Span){0};
}

static Span take_headers(Span *rest) {
    Span name = {0};
    for (Span line; (line = take_trimmed(rest, '\n')).size;)
        if (span_is_word(take_until(&line, ':'), "Content-Disposition"))
            name = find_name(line);
    return name;
}

/* The line break before a boundary belongs to the boundary. */
static Span value_between(const char *start, const char *end) {
    end -= end > start;
    end -= end > start && end[-1] == '\r';
    return unicode_skip_mark((Span){start, (size_t)(end - start)});
}

static bool take_part(Parts *parts, Part *part) {
    Span boundary = parts->boundary;
    part->name = take_headers(&parts->rest);
    for (const char *start = parts->rest.bytes; part->name.size && parts->rest.size;) {
        const char *end = parts->rest.bytes;
        Span line = take_trimmed(&parts->rest, '\n');
        bool is_last = closes(line, boundary.size);
        if (line.bytes == end && (is_last || line.size == boundary.size) &&
            memcmp(line.bytes, boundary.bytes, boundary.size) == 0) {
            part->value = value_between(start, end);
            parts->ended = is_last;
            return true;
        }
    }
    return false;
}

bool multipart_is_one(Span body) {
    Parts parts = span_starts_with(body, "--") ? begin(body) : (Parts){0};
    return parts.ended || parts.rest.size;
}

const char *multipart_find_fault(Span body) {
    for (Parts parts = begin(body); !parts.ended;) {
        const char *start = parts.rest.bytes;
        if (!take_part(&parts, &(Part){0}))
            return start;
    }
    return NULL;
}

static bool add_part(json_t *object, Part part, Problem *problem) {
    Buffer key = {0};
    buffer_add(&key, part.name.bytes, part.name.size);
    json_t *value = json_stringn_nocheck(part.value.bytes, part.value.size);
    bool added = form_insert(object, key.data, value, problem);
    json_decref(value);
    buffer_free(&key);
    return added;
}

json_t *multipart_read(Span body, Problem *problem) {
    json_t *object = json_object();
    Parts parts = begin(body);
    for (Part part; !parts.ended && take_part(&parts, &part);) {
        if (!add_part(object, part, problem)) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

bool multipart_only_value(Span body, Span *value) {
    Parts parts = begin(body);
    Part part;
    if (parts.ended || !take_part(&parts, &part))
        return false;
    *value = part.value;
    return parts.ended;
}
