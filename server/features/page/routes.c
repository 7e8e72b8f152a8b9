/* The files that are built into the binary. */
#include <stdio.h>

#include "api/description.h"
#include "server/site/calls/answer.h"

extern const EmbeddedFile WEB_FILES[]; /* the folder server/web */

static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'";

static const char *type_of(const char *name) {
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".json", TYPE_JSON}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(extension, TYPES[i][0]) == 0)
            return TYPES[i][1];
    return TYPE_TEXT;
}

static void answer_file(Call *call, const char *name) {
    const EmbeddedFile *file =
        strcmp(name, API_DESCRIPTION->name) == 0 ? API_DESCRIPTION : WEB_FILES;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name) {
        problem_set(&call->problem, PROBLEM_NOT_FOUND, "The page has no such file.");
        answer_problem(call);
        return;
    }
    Headers headers = headers_new(type_of(name));
    headers_add(&headers, "Content-Security-Policy", POLICY);
    headers_add(&headers, "Referrer-Policy", "no-referrer");
    call->shared_out = body_from_constant(file->bytes, file->size);
    call->shared_out->packed =
        file->packed ? body_from_constant(file->packed, file->packed_size) : NULL;
    if (strstr(call->route->path, WEB_EDITION))
        headers_set_caching(&headers, "max-age=31536000, immutable");
    answer_tagged(call, &headers, file->etag);
}

static void get_page(Call *call) {
    answer_file(call, "index.html");
}

static void get_reference(Call *call) {
    answer_file(call, "docs.html");
}

static void get_description(Call *call) {
    answer_file(call, "openapi.json");
}

static void get_file(Call *call) {
    answer_file(call, call->parameters[0]);
}

static void get_file_in_folder(Call *call) {
    char name[2 * CALL_PARAMETER_SIZE];
    snprintf(name, sizeof name, "%s/%s", call->parameters[0], call->parameters[1]);
    answer_file(call, name);
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_page},
    {"GET", "/docs", get_reference},
    {"GET", "/openapi.json", get_description},
    {"GET", "/web/" WEB_EDITION "/{file}", get_file},
    {"GET", "/web/" WEB_EDITION "/{folder}/{file}", get_file_in_folder},
    {"GET", "/web/{file}", get_file},
    {"GET", "/web/{folder}/{file}", get_file_in_folder},
    {0},
};
