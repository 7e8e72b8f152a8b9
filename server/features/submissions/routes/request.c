#include "server/features/submissions/routes/request.h"

#include <unicode/uchar.h>

#include "api/wording.h"
#include "server/base/secrets.h"
#include "server/features/submissions/openapi.h"
#include "server/features/submissions/store/files.h"

bool request_read(Call *call, FileAndFields *upload) {
    if (!upload_read_file_and_fields(call->exchange, "file", upload, &call->problem) ||
        !fields_check(call->route->query, upload->fields, &call->problem))
        return false;
    const char *name;
    json_t *value;
    void *next;
    /* A page's form sends its empty fields too. */
    json_object_foreach_safe(upload->fields, next, name, value) {
        if (!json_string_length(value))
            json_object_del(upload->fields, name);
    }
    json_object_foreach(call->query, name, value) {
        const json_t *in_form = json_object_get(upload->fields, name);
        if (in_form && !json_equal(in_form, value))
            return problem_field(&call->problem, name,
                                 "The query and the form differ on \"%s\". Give it once.", name);
        json_object_set(upload->fields, name, value);
    }
    return true;
}

/* Of either kind of path: some browsers send "C:\fakepath\bot.py". */
static const char *last_part_of(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

/* Marks that turn the direction of text could show a name with another ending than it has. */
static bool is_plain_text(Span text) {
    while (text.size) {
        int32_t character;
        size_t size = unicode_read(text.bytes, text.size, &character);
        if (!size || u_charType(character) == U_CONTROL_CHAR ||
            u_charType(character) == U_LINE_SEPARATOR ||
            u_charType(character) == U_PARAGRAPH_SEPARATOR ||
            u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL))
            return false;
        text = span_skip(text, size);
    }
    return true;
}

static bool read_filename(const char *given, char filename[PROGRAM_FILENAME_SIZE],
                          Problem *problem) {
    if (!given)
        return problem_field(problem, "filename",
                             "Give the file's name, as in ?filename=bot.py. Its ending tells the "
                             "language.");
    const char *last = last_part_of(given);
    if (!is_plain_text(span_of(last)))
        return problem_field(problem, "filename",
                             "A file's name must be UTF-8, without control characters.");
    Span name = unicode_trim(last, strlen(last));
    if (name.size >= PROGRAM_FILENAME_SIZE)
        return problem_field(problem, "filename", "A file's name has %d bytes at most.",
                             PROGRAM_FILENAME_SIZE - 1);
    *(char *)mempcpy(filename, name.bytes, name.size) = '\0';
    return filename[strspn(filename, ".")] ||
           problem_field(problem, "filename", "%s does not end in a file's name, such as bot.py.",
                         wording_quote(given).text);
}

bool request_describe(const FileAndFields *upload, ProgramRecord *program, Problem *problem) {
    Span file = upload->bytes;
    if (file.size > PROGRAM_MAX_SIZE)
        return problem_set(problem, PROBLEM_BODY_TOO_LARGE,
                           "The file is over the limit of 4 MiB (%d bytes).", PROGRAM_MAX_SIZE);
    if (!file.size)
        return problem_field(problem, "file",
                             "The file is empty. Send it as the body, as in curl --data-binary "
                             "@bot.py, or as a form, as in curl -F file=@bot.py.");
    const char *filename = field_text(upload->fields, "filename");
    if (!read_filename(filename ? filename : upload->filename, program->filename, problem))
        return false;
    bool is_codingame =
        field_is(upload->fields, "protocol", PROGRAM_PROTOCOL_NAMES[SPEAKS_CODINGAME]);
    program->protocol = is_codingame ? SPEAKS_CODINGAME : SPEAKS_JSON;
    program->size = (int64_t)file.size;
    secret_sha256(file.bytes, file.size, program->sha256);
    return true;
}
