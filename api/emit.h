/* Writes JSON straight into a buffer, which costs a fraction of building and dumping a tree.
 * `name` is a member's name in plain ASCII, or NULL inside a list and at the top. A comma is
 * added unless the buffer is empty or ends in `{`, `[`, a space or a newline. */
#ifndef MORPION_API_EMIT_H
#define MORPION_API_EMIT_H

#include "common/buffer.h"

void emit_object(Buffer *out, const char *name);
void emit_object_end(Buffer *out);
void emit_list(Buffer *out, const char *name);
void emit_list_end(Buffer *out);

void emit_null(Buffer *out, const char *name);
void emit_bool(Buffer *out, const char *name, bool value);
void emit_integer(Buffer *out, const char *name, int64_t number);
/* 0 gives null. */
void emit_positive(Buffer *out, const char *name, int64_t number);
/* Rounded to `decimals` places, without trailing zeroes, in any locale. */
void emit_real(Buffer *out, const char *name, double number, int decimals);
/* NULL gives null. Bytes that are not UTF-8 become U+FFFD, so the result is always JSON. */
void emit_text(Buffer *out, const char *name, const char *text);
/* As emit_text, but "" gives null too. */
void emit_text_or_null(Buffer *out, const char *name, const char *text);
/* RFC 3339; 0 gives null. */
void emit_time(Buffer *out, const char *name, int64_t time_ms);
/* Only the comma and the name: the caller adds the value. */
void emit_name(Buffer *out, const char *name);

#endif
