/* Hands out the page's files, and the API's description. */
#include <stdio.h>

#include "api/description.h"
#include "server/features/page/sources.h"
#include "server/site/calls/answer.h"

extern const EmbeddedFile WEB_FILES[]; /* see cmake/bundle_page.cmake */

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

static Headers headers_of(const char *name) {
    Headers headers = headers_new(type_of(name));
    headers_add(&headers, "Content-Security-Policy", POLICY);
    headers_add(&headers, "Referrer-Policy", "no-referrer");
    return headers;
}

static const EmbeddedFile *find_embedded(const char *name) {
    for (const EmbeddedFile *file = WEB_FILES; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

static void answer_missing(Call *call) {
    problem_set(&call->problem, PROBLEM_NOT_FOUND, "The page has no such file.");
    answer_problem(call);
}

static void answer_embedded(Call *call, const EmbeddedFile *file, const char *caching) {
    if (!file) {
        answer_missing(call);
        return;
    }
    Headers headers = headers_of(file->name);
    headers_set_caching(&headers, caching);
    call->shared_out = body_from_constant(file->bytes, file->size);
    call->shared_out->packed =
        file->packed ? body_from_constant(file->packed, file->packed_size) : NULL;
    answer_tagged(call, &headers, file->etag);
}

/* Reading from disk holds up the other requests of this thread, which a developer will not feel. */
static void answer_file(Call *call, const char *name) {
    if (!page_sources_are_open()) {
        answer_embedded(call, find_embedded(name), "no-cache");
    } else if (page_sources_read(name, &call->out)) {
        Headers headers = headers_of(name);
        headers_set_caching(&headers, "no-store");
        answer_with(call, &headers);
    } else {
        answer_missing(call);
    }
}

static void get_page(Call *call) {
    answer_file(call, "index.html");
}

static void get_reference(Call *call) {
    answer_file(call, "docs.html");
}

static void get_description(Call *call) {
    answer_embedded(call, API_DESCRIPTION, "no-cache");
}

static void get_file(Call *call) {
    answer_file(call, call->parameters[0]);
}

/* The folder is either one of the sources', or the edition by which the HTML names its bundles. */
static void get_file_in_folder(Call *call) {
    const char *folder = call->parameters[0], *file = call->parameters[1];
    char name[2 * CALL_PARAMETER_SIZE];
    snprintf(name, sizeof name, "%s/%s", folder, file);
    if (strcmp(folder, find_embedded("edition")->bytes) == 0)
        answer_embedded(call, find_embedded(file), "max-age=31536000, immutable");
    else
        answer_file(call, name);
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_page},
    {"GET", "/docs", get_reference},
    {"GET", "/openapi.json", get_description},
    {"GET", "/web/{file}", get_file},
    {"GET", "/web/{folder}/{file}", get_file_in_folder},
    {0},
};
