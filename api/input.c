#include "api/input.h"

#include <ctype.h>

#include "api/form.h"
#include "api/multipart.h"
#include "api/wide_text.h"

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

/* Columns count characters, as editors do. */
static json_t *refuse(Span body, const char *at, const char *fault, const char *advice,
                      Problem *problem) {
    int line = 1;
    const char *line_start = body.bytes;
    for (const char *byte = body.bytes; byte < at; byte++) {
        if (*byte == '\n') {
            line++;
            line_start = byte + 1;
        }
    }
    int column = 1 + (int)unicode_count(line_start, (size_t)(at - line_start));
    problem_set(problem, PROBLEM_MALFORMED_BODY, "%s (line %d, column %d). %s", fault, line, column,
                advice);
    problem->line = line;
    problem->column = column;
    return NULL;
}

static json_t *refuse_encoding(Span body, const char *at, Problem *problem) {
    if (!*at)
        return refuse(body, at, "The body holds a NUL byte", "Send UTF-8 text without any.",
                      problem);
    return refuse(body, at, "The body is not valid UTF-8",
                  "Send it as UTF-8, or escape accents in JSON, as \\u00e9.", problem);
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
                      "Send " EXAMPLES ".", problem);
    if (fault)
        return refuse(body, fault, "The form goes on with something that is not key=value",
                      "Join pairs with &, on one line, and write an & inside a value as %26.",
                      problem);
    return form_read(form, false, problem);
}

static json_t *read_multipart(Span body, Span parts, Problem *problem) {
    const char *fault = multipart_find_fault(parts);
    if (fault)
        return refuse(body, fault, "The multipart form has a part without a name, or no end",
                      "Send " EXAMPLES ".", problem);
    return multipart_read(parts, problem);
}

static json_t *read_utf8(Span all, Problem *problem) {
    size_t valid = unicode_valid_size(all.bytes, all.size);
    if (valid < all.size)
        return refuse_encoding(all, all.bytes + valid, problem);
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
        return multipart_is_one(text) ? read_multipart(all, text, problem)
                                      : read_form(all, text, problem);
    }
}

/* Some versions of `curl -d @file` stop at the first NUL, and others drop each one. */
static json_t *read_wide(Span body, WideEncoding encoding, Problem *problem) {
    Buffer utf8 = {0};
    bool is_whole = memchr(body.bytes, '\0', body.size) && wide_text_decode(body, encoding, &utf8);
    Span text = unicode_skip_mark((Span){utf8.data ? utf8.data : "", utf8.size});
    json_t *object =
        is_whole
            ? read_utf8(text, problem)
            : refuse(text, text.bytes + text.size,
                     encoding.unit_size == 2 ? "The body is UTF-16 with bytes missing"
                                             : "The body is UTF-32 with bytes missing",
                     "With curl, send such a file as --data-binary @file, not -d @file.", problem);
    buffer_free(&utf8);
    return object;
}

json_t *input_read_body(const char *body, size_t size, Problem *problem) {
    Span all = {body ? body : "", size};
    WideEncoding encoding = wide_text_detect(all);
    return encoding.unit_size ? read_wide(all, encoding, problem)
                              : read_utf8(unicode_skip_mark(all), problem);
}

json_t *input_read_query(const char *query, Problem *problem) {
    return form_read((Span){query, query ? strlen(query) : 0}, true, problem);
}

bool input_decode_segment(const char *segment, size_t size, char *text, size_t text_size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i += segment[i] == '%' ? 3 : 1) {
        int byte =
            segment[i] == '%' ? form_read_escape(segment + i, size - i) : (unsigned char)segment[i];
        if (byte < 0 || length + 1 >= text_size)
            return false;
        text[length++] = (char)byte;
    }
    if (!text_size)
        return false;
    text[length] = '\0';
    return unicode_valid_size(text, length) == length;
}
