#include "api/input.h"

#include <ctype.h>

#include "api/charset.h"
#include "api/form.h"

#define EXAMPLES "a JSON object, as {\"move\": \"e5\"}, or a form, as move=e5"
#define CMD_ADVICE "In Windows cmd, write -d \"{\\\"move\\\": \\\"e5\\\"}\" or just -d move=e5."

/* Once built, a value takes up to a hundred times the memory of its text. Only a class list's body
 * is long enough to have so many. */
enum { MOST_JSON_VALUES = 65536 };

static Span skip_spaces(Span text) {
    while (text.size && isspace((unsigned char)text.bytes[0]))
        text = span_skip(text, 1);
    return text;
}

static json_t *refuse(Span body, const char *at, const char *fault, const char *advice,
                      Problem *problem) {
    refuse_text_after((Span){body.bytes, (size_t)(at - body.bytes)}, fault, advice, problem);
    return NULL;
}

/* What can be told of JSON without building it. */
typedef struct {
    const char *too_deep; /* the bracket that opens one level too many, or NULL */
    int value_count;      /* a comma or an opening bracket counts as one */
} Shape;

static Shape measure_json(Span body) {
    Shape shape = {0};
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < body.size && !shape.too_deep; i++) {
        char byte = body.bytes[i];
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += byte == '\\';
        } else {
            bool opens = byte == '{' || byte == '[';
            depth += opens - (byte == '}' || byte == ']');
            shape.value_count += opens || byte == ',';
        }
        if (depth > INPUT_MAX_DEPTH)
            shape.too_deep = body.bytes + i;
    }
    return shape;
}

static const char *advise_on_syntax(Span body) {
    Span first_key = skip_spaces(span_skip(skip_spaces(body), 1));
    if (span_starts_with(first_key, "'"))
        return "JSON takes double quotes, not single ones, as in {\"move\": \"e5\"}.";
    if (span_starts_with(first_key, "\\"))
        return "The backslashes before its quotes reached the server: leave them out, or send a "
               "form, as -d move=e5.";
    if (first_key.size && isalpha((unsigned char)first_key.bytes[0]))
        return "Names need double quotes, which a shell may have removed. " CMD_ADVICE;
    return "Send " EXAMPLES ".";
}

/* jansson's text ends by quoting the input, which may be a password: only a key is kept. */
static json_t *refuse_json(Span body, const json_error_t *error, Problem *problem) {
    size_t last = error->position > 0 ? (size_t)error->position - 1 : 0;
    const char *at = body.bytes + unicode_cut(body.bytes, body.size, last);
    enum json_error_code code = json_error_code(error);
    if (code == json_error_null_character || code == json_error_null_byte_in_key)
        return refuse(body, at, "A string holds a NUL, written \\u0000", "Leave it out.", problem);
    if (code == json_error_numeric_overflow)
        return refuse(body, at, "A number is too large", "Numbers must fit in 64 bits.", problem);
    bool is_duplicate = code == json_error_duplicate_key;
    const char *quoted = is_duplicate ? NULL : strstr(error->text, " near '");
    char fault[JSON_ERROR_TEXT_LENGTH + 32];
    snprintf(fault, sizeof fault, "The body is not valid JSON: %.*s",
             quoted ? (int)(quoted - error->text) : JSON_ERROR_TEXT_LENGTH, error->text);
    return refuse(body, at, fault, is_duplicate ? "Give each key once." : advise_on_syntax(body),
                  problem);
}

static json_t *read_json(Span body, Problem *problem) {
    Shape shape = measure_json(body);
    if (shape.too_deep)
        return refuse(body, shape.too_deep, "The body is nested too deeply",
                      "No request needs more than a list inside an object inside the body.",
                      problem);
    if (shape.value_count > MOST_JSON_VALUES) {
        problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                    "The body has more than %d JSON values. Send fewer rows, or leave out the "
                    "members that are not needed.",
                    MOST_JSON_VALUES);
        return NULL;
    }
    json_error_t error;
    json_t *object = json_loadb(body.bytes, body.size, JSON_REJECT_DUPLICATES, &error);
    return object ? object : refuse_json(body, &error, problem);
}

static json_t *read_form(Span body, Span form, Problem *problem) {
    while (form.bytes[form.size - 1] == '\n' || form.bytes[form.size - 1] == '\r')
        form.size--;
    const char *fault = form_find_fault(form);
    if (fault == form.bytes)
        return refuse(body, fault, "The body is neither a JSON object nor a form",
                      "Send " EXAMPLES ". With curl, send a file as --data-binary @file.", problem);
    if (fault)
        return refuse(body, fault, "The form goes on with something that is not key=value",
                      "Join pairs with &, on one line, and write an & inside a value as %26.",
                      problem);
    return form_read(form, false, problem);
}

static json_t *read_text(Span all, Problem *problem) {
    Span text = skip_spaces(all);
    if (!text.size)
        return json_object();
    switch (text.bytes[0]) {
    case '{':
        return read_json(all, problem);
    case '[':
        return refuse(all, text.bytes, "The body is a list", "Send " EXAMPLES ".", problem);
    case '\'':
        return refuse(all, text.bytes, "The body is wrapped in single quotes",
                      "Some shells send them along. " CMD_ADVICE, problem);
    default:
        return read_form(all, text, problem);
    }
}

/* A Content-Type's charset does not count: clients get it wrong, and UTF-8 that was read as
 * something else would be stored as nonsense, without a word. */
static bool decode(Span bytes, Buffer *text, Problem *problem) {
    return charset_decode(bytes, NULL, text, problem) || charset_advise(problem, "Send UTF-8.");
}

json_t *input_read_body(const char *body, size_t size, Problem *problem) {
    Buffer text = {0};
    json_t *object = decode((Span){body ? body : "", size}, &text, problem)
                         ? read_text((Span){text.data, text.size}, problem)
                         : NULL;
    buffer_free(&text);
    return object;
}

bool input_add_part(json_t *form, const char *name, Span value, Problem *problem) {
    Buffer key = {0}, text = {0};
    bool is_text = decode(span_of(name), &key, problem) && decode(value, &text, problem);
    json_auto_t *string = json_string_nocheck(text.data);
    bool is_added = is_text && form_insert(form, key.data, string, problem);
    buffer_free(&key);
    buffer_free(&text);
    return is_added;
}

json_t *input_read_query(const char *query, Problem *problem) {
    return form_read((Span){query, query ? strlen(query) : 0}, true, problem);
}
