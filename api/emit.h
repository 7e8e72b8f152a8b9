/* Writes JSON straight into a buffer, which costs a fraction of building and dumping a tree.
 * `name` is a member's name in plain ASCII, or NULL inside a list and at the top. A comma is
 * added unless the buffer is empty or ends in `{`, `[`, a space or a newline. */
#ifndef MORPION_API_EMIT_H
#define MORPION_API_EMIT_H

#include "common/buffer.h"

/* Much of this is inline, so that a member's name is measured and copied as a constant. */

/* Writes the comma and the name, with one check for room that covers `more` bytes of the value too.
 * Returns where the value goes; emit_end must follow. */
static inline char *emit_begin(Buffer *out, const char *name, size_t more) {
    size_t name_size = name ? strlen(name) : 0, room = name_size + strlen(",\"\":") + more;
    if (out->capacity - out->size <= room)
        buffer_grow(out, room);
    char *at = out->data + out->size;
    if (out->size && at[-1] != '{' && at[-1] != '[' && at[-1] != ':' && at[-1] != ' ' &&
        at[-1] != '\n')
        *at++ = ',';
    if (name) {
        *at++ = '"';
        at = mempcpy(mempcpy(at, name, name_size), "\":", 2);
    }
    return at;
}

static inline void emit_end(Buffer *out, char *at) {
    *at = '\0';
    out->size = (size_t)(at - out->data);
}

static inline void emit_literal(Buffer *out, const char *name, const char *literal) {
    emit_end(out, mempcpy(emit_begin(out, name, strlen(literal)), literal, strlen(literal)));
}

/* Only the comma and the name: the caller adds the value. */
static inline void emit_name(Buffer *out, const char *name) {
    emit_literal(out, name, "");
}

static inline void emit_object(Buffer *out, const char *name) {
    emit_literal(out, name, "{");
}

static inline void emit_object_end(Buffer *out) {
    buffer_text(out, "}");
}

static inline void emit_list(Buffer *out, const char *name) {
    emit_literal(out, name, "[");
}

static inline void emit_list_end(Buffer *out) {
    buffer_text(out, "]");
}

static inline void emit_null(Buffer *out, const char *name) {
    emit_literal(out, name, "null");
}

/* Opens an object, or else writes null in its place. Returns whether it has opened one. */
static inline bool emit_object_or_null(Buffer *out, const char *name, bool is_there) {
    emit_literal(out, name, is_there ? "{" : "null");
    return is_there;
}

static inline void emit_bool(Buffer *out, const char *name, bool value) {
    emit_literal(out, name, value ? "true" : "false");
}

static inline void emit_integer(Buffer *out, const char *name, int64_t number) {
    emit_name(out, name);
    buffer_integer(out, number);
}

static inline void emit_integer_or_null(Buffer *out, const char *name, bool is_there,
                                        int64_t number) {
    if (is_there)
        emit_integer(out, name, number);
    else
        emit_null(out, name);
}

/* 0 gives null. */
static inline void emit_positive(Buffer *out, const char *name, int64_t number) {
    emit_integer_or_null(out, name, number > 0, number);
}

/* Rounded to `decimals` places, without trailing zeroes, in any locale. */
void emit_real(Buffer *out, const char *name, double number, int decimals);

/* Bytes that are not UTF-8 become U+FFFD, so the result is always JSON. */
void emit_text_value(Buffer *out, const char *text);

/* NULL gives null. */
static inline void emit_text(Buffer *out, const char *name, const char *text) {
    if (name)
        emit_name(out, name);
    if (text)
        emit_text_value(out, text);
    else
        emit_null(out, NULL);
}

/* As emit_text, but "" gives null too. */
static inline void emit_text_or_null(Buffer *out, const char *name, const char *text) {
    emit_text(out, name, text && *text ? text : NULL);
}

/* RFC 3339; 0 gives null. */
void emit_time(Buffer *out, const char *name, int64_t time_ms);

#endif
