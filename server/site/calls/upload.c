#include "server/site/calls/upload.h"

#include <stdlib.h>

#include "api/input.h"
#include "common/memory.h"
#include "server/base/secrets.h"
#include "server/http/parts.h"
#include "server/site/calls/call.h"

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

enum { MAX_FIELDS = 16, MAX_FIELD_SIZE = 4096 };

typedef struct {
    Form form; /* first, since read_parts hands that back */
    const HttpRequest *request;
    const char *field;
    FileAndFields *upload;
} FormWithFile;

static bool refuse_form(FormWithFile *reader, const char *fault) {
    return problem_field(reader->form.problem, reader->field,
                         "The form has %s. Send one file, as in curl -F %s=@NAME. Several files go "
                         "in an archive.",
                         fault, reader->field);
}

static bool take_file_or_field(const HttpPart *part, void *context) {
    FormWithFile *reader = context;
    FileAndFields *upload = reader->upload;
    if (++reader->form.part_count > MAX_FIELDS)
        return refuse_form(reader, "too many parts");
    if (!*part->filename && strcmp(part->name, reader->field) != 0)
        return part->value.size <= MAX_FIELD_SIZE
                   ? take_field(part, &reader->form)
                   : refuse_form(reader, "a long part that is not marked as a file");
    if (upload->bytes.bytes)
        return refuse_form(reader, "more than one file");
    /* The parser gives a copy. A part is not encoded, so the same bytes are in the body. */
    upload->bytes = (Span){memmem(reader->request->body, reader->request->body_size,
                                  part->value.data, part->value.size),
                           part->value.size};
    upload->filename = *part->filename ? memory_copy_text(part->filename) : NULL;
    return upload->bytes.bytes;
}

bool upload_read_file_and_fields(const HttpExchange *exchange, const char *field,
                                 FileAndFields *upload, Problem *problem) {
    const HttpRequest *request = http_request(exchange);
    *upload = (FileAndFields){.fields = json_object()};
    FormWithFile reader = {{problem, upload->fields}, request, field, upload};
    HttpPartsResult result = read_parts(exchange, take_file_or_field, &reader.form);
    if (result == HTTP_PARTS_NONE)
        upload->bytes = (Span){request->body, request->body_size};
    return result != HTTP_PARTS_BROKEN && (upload->bytes.bytes || refuse_form(&reader, "no file"));
}

void upload_free(FileAndFields *upload) {
    free(upload->filename);
    json_decref(upload->fields);
}

/* The body is still coming, so the store cannot be asked whose its token is. One that is not in the
 * cache may be made up, or may be a pupil's first request. So its address gets room for a class,
 * and still cannot keep out those who are known. */
HttpSender upload_find_sender(void *context, const HttpExchange *exchange) {
    const Service *service = context;
    const char *header = http_header(exchange, "Authorization");
    char hash[RECORD_DIGEST_SIZE];
    secret_hash_token(header ? header + strcspn(header, " \t") : "", hash);
    Identity *known = cache_get(service->site->identities, hash);
    PlayerKey player = known ? known->person.key : 0;
    shared_release(known);
    if (!service->site->limiter)
        return (HttpSender){.share = HTTP_ROOM_FOR_LARGE_BODIES};
    if (player)
        return (HttpSender){(uint64_t)player, HTTP_ROOM_FOR_LARGE_BODIES / 8};
    Address address =
        address_of_client(http_request(exchange)->peer, http_header(exchange, "X-Forwarded-For"),
                          &service->trusted_proxies);
    return (HttpSender){address_as_owner(address), (size_t)HTTP_ROOM_FOR_LARGE_BODIES / 4 * 3};
}
