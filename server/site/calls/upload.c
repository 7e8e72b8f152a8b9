#include "server/site/calls/upload.h"

#include "api/input.h"
#include "server/http/parts.h"

typedef struct {
    Problem *problem;
    json_t *fields; /* NULL before the first */
    UploadedFile *file;
    int part_count;
} Form;

/* Sets the problem if the result is HTTP_PARTS_BROKEN. */
static HttpPartsResult read_parts(const HttpExchange *exchange,
                                  bool (*take)(const HttpPart *part, void *form), Form *form) {
    const char *body = http_request(exchange)->body;
    if (body[strspn(body, " \t\r\n")] == '{') /* JSON is read whatever its Content-Type */
        return HTTP_PARTS_NONE;
    HttpPartsResult result = http_read_parts(exchange, take, form);
    /* As a class list, such a form would be read with its closing line for a pupil. */
    if (result == HTTP_PARTS_NONE && strncmp(body, "--", 2) == 0 &&
        strcasestr(body, "\nContent-Disposition:"))
        result = HTTP_PARTS_BROKEN;
    if (result == HTTP_PARTS_BROKEN && !form->problem->code)
        problem_set(form->problem, PROBLEM_MALFORMED_BODY,
                    "The multipart form is cut short or malformed, or its Content-Type is not "
                    "multipart/form-data with its boundary, of two characters or more. Let your "
                    "client set that header.");
    return result;
}

static bool take_field(const HttpPart *part, void *context) {
    Form *form = context;
    if (!*part->name)
        return problem_set(form->problem, PROBLEM_MALFORMED_BODY,
                           "A part of the form has no name in quotation marks. Give it one, as in "
                           "Content-Disposition: form-data; name=\"move\".");
    form->fields = form->fields ? form->fields : json_object();
    return input_add_part(form->fields, part->name, (Span){part->value.data, part->value.size},
                          form->problem);
}

json_t *upload_read_fields(const HttpExchange *exchange, Problem *problem) {
    Form form = {problem};
    HttpPartsResult result = read_parts(exchange, take_field, &form);
    if (result == HTTP_PARTS_WHOLE)
        return form.fields ? form.fields : json_object();
    json_decref(form.fields);
    const HttpRequest *request = http_request(exchange);
    return result == HTTP_PARTS_NONE ? input_read_body(request->body, request->body_size, problem)
                                     : NULL;
}

static bool take_file(const HttpPart *part, void *context) {
    Form *form = context;
    buffer_add(&form->file->bytes, part->value.data, part->value.size);
    Charset own = charset_in(part->content_type);
    if (*own.name)
        form->file->charset = own;
    return ++form->part_count == 1;
}

bool upload_read_file(const HttpExchange *exchange, const char *field, UploadedFile *file,
                      Problem *problem) {
    const HttpRequest *request = http_request(exchange);
    file->charset = charset_in(http_header(exchange, "Content-Type"));
    Form form = {problem, .file = file};
    HttpPartsResult result = read_parts(exchange, take_file, &form);
    if (form.part_count > 1 || (result == HTTP_PARTS_WHOLE && !form.part_count))
        return problem_field(problem, field,
                             "Send the file as the form's only part, and anything else in the "
                             "query, as ?dry_run=true.");
    if (result == HTTP_PARTS_NONE)
        buffer_add(&file->bytes, request->body, request->body_size);
    return result != HTTP_PARTS_BROKEN;
}
