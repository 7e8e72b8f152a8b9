/* A request passes these steps, and the first that refuses it gives the answer:
 *
 * 1. Its route is looked for in the features' tables, and then in the server's own.
 * 2. Its body must be of a size that the route takes.
 * 3. Beside other servers, the caches catch up with all that was committed before it came.
 * 4. Its token, if it has one, must be good. Only then is a missing route told.
 * 5. It must have the route's access, fields, check and limit: see route.h.
 *
 * Then the route's own function has it. Steps 3 and 4 may wait for another thread, which is why
 * this file is a chain of small functions, with the first at the bottom. */
#include "server/site/service/router.h"

#include <pthread.h>

#include "api/form.h"
#include "api/input.h"
#include "api/unicode.h"
#include "api/wording.h"
#include "server/site/calls/access.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/upload.h"
#include "server/site/players/spare_tokens.h"
#include "server/site/players/token_uses.h"
#include "server/site/service/openapi.h"

enum { MIB = 1024 * 1024, MAX_LARGE_ROUTES = 8 };

/* Those of the path's segments that a pattern leaves open, as they were sent. */
typedef struct {
    Span segments[CALL_MAX_PARAMETERS];
    int count;
} OpenSegments;

static bool path_fits(const char *pattern, const char *path, OpenSegments *open) {
    open->count = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
        } else if (*path && *path != '/') {
            const char *end = strchrnul(path, '/');
            open->segments[open->count++] = (Span){path, (size_t)(end - path)};
            path = end;
            while (*pattern++ != '}')
                continue;
        } else {
            return false;
        }
    }
    return !*path || (path[0] == '/' && !path[1]);
}

static bool decode_parameters(Call *call, const OpenSegments *open) {
    for (int i = 0; i < open->count; i++)
        if (!form_unescape(open->segments[i], ESCAPES_OF_A_PATH, call->parameters[i],
                           CALL_PARAMETER_SIZE))
            return false;
    return true;
}

static const Route *find_in(const Route *table, Call *call, const char *method, const char *path) {
    OpenSegments open;
    /* A method's first letter rules out most routes, without a call to strcmp for each. */
    for (const Route *route = table; route->method; route++)
        if (*route->method == *method && path_fits(route->path, path, &open) &&
            strcmp(route->method, method) == 0)
            return decode_parameters(call, &open) ? route : NULL;
    return NULL;
}

static const Route *find_route(Call *call, const char *method, const char *path) {
    EACH_FEATURE_WITH (routes, feature) {
        const Route *route = find_in(feature->routes, call, method, path);
        if (route)
            return route;
    }
    return find_in(SERVICE_ROUTES, call, method, path);
}

static void answer_options(Call *call, const char *allowed) {
    Headers headers = headers_new(NULL);
    if (allowed)
        headers_add(&headers, "Allow", allowed);
    headers_add(&headers, "Access-Control-Allow-Methods",
                "GET, HEAD, POST, PATCH, DELETE, OPTIONS, PUT");
    headers_add(&headers, "Access-Control-Allow-Headers",
                "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *");
    headers_add(&headers, "Access-Control-Max-Age", "86400");
    call->status = 204;
    answer_with(call, &headers);
}

static void answer_without_route(Call *call) {
    const HttpRequest *request = http_request(call->exchange);
    static const char *const METHODS[] = {"GET", "POST", "PUT", "PATCH", "DELETE"};
    Buffer allowed = {0};
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++)
        if (find_route(call, METHODS[i], request->path))
            buffer_format(&allowed, "%s, %s", METHODS[i], i == 0 ? "HEAD, " : "");
    if (allowed.data)
        buffer_text(&allowed, "OPTIONS");
    /* A browser's preflight passes on any path, so that the page can then read the 404. */
    if (strcmp(request->method, "OPTIONS") == 0 &&
        (allowed.data || http_header(call->exchange, "Access-Control-Request-Method"))) {
        answer_options(call, allowed.data);
    } else if (allowed.data) {
        problem_set(&call->problem, PROBLEM_METHOD_NOT_ALLOWED, "This path takes %s, not %.16s.",
                    allowed.data, request->method);
        Headers headers = answer_begin_problem(call);
        headers_add(&headers, "Allow", allowed.data);
        answer_end_problem(call, &headers);
    } else {
        problem_set(&call->problem, PROBLEM_NOT_FOUND,
                    "There is nothing at %s. The API's paths begin with /v1, as in /v1/games.",
                    wording_quote(request->path).text);
        answer_problem(call);
    }
    buffer_free(&allowed);
}

/* The transport asks about every request, so the few routes with large bodies are listed once. */
static const Route *large_routes[MAX_LARGE_ROUTES + 1];

static void list_large_routes(void) {
    int count = 0;
    EACH_FEATURE_WITH (routes, feature)
        for (const Route *route = feature->routes; route->method; route++)
            if (route->max_body_size && count < MAX_LARGE_ROUTES)
                large_routes[count++] = route;
}

size_t router_large_body_size(const char *path) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_large_routes);
    OpenSegments open;
    for (const Route **route = large_routes; *route; route++)
        if (path_fits((*route)->path, path, &open))
            return (*route)->max_body_size;
    return 0;
}

static bool check_framing(Call *call, const HttpRequest *request) {
    if (request->fault == HTTP_FAULT_NO_ROOM)
        return problem_set(&call->problem, PROBLEM_OVERLOADED,
                           "The server is reading too many large files. Try again shortly.");
    size_t large_size = request->fault ? router_large_body_size(request->path) : 0;
    /* What a route takes beyond whole MiB is for the form around its file. */
    if (request->fault == HTTP_FAULT_BODY_TOO_LARGE && large_size)
        return problem_set(&call->problem, PROBLEM_BODY_TOO_LARGE,
                           "The file is over the limit of %zu MiB (%zu bytes).", large_size / MIB,
                           large_size / MIB * MIB);
    if (request->fault == HTTP_FAULT_BODY_TOO_LARGE)
        return problem_set(&call->problem, PROBLEM_BODY_TOO_LARGE,
                           "The body is over the limit of 64 KiB (%d bytes).",
                           ROUTER_MAX_BODY_SIZE);
    return !request->fault ||
           problem_set(&call->problem, PROBLEM_MALFORMED_BODY,
                       "The body's length is ambiguous. Send one Content-Length, or else "
                       "Transfer-Encoding: chunked.");
}

static bool requires_any(const Field *table) {
    while (table && table->name && !table->required)
        table++;
    return table && table->name;
}

static bool read_query(Call *call) {
    const char *query = http_request(call->exchange)->query;
    if (call->query || !route_is_api(call->route) || (!*query && !requires_any(call->route->query)))
        return true;
    call->query = input_read_query(query, &call->problem);
    return call->query;
}

static bool check_fields(Call *call) {
    const HttpRequest *request = http_request(call->exchange);
    const Route *route = call->route;
    if (!read_query(call) ||
        (call->query && !fields_check(route->query, call->query, &call->problem)))
        return false;
    if (!route_is_api(route) || route->reads_own_body || (!request->body_size && !route->body))
        return true;
    call->body = upload_read_fields(call->exchange, &call->problem);
    return call->body && fields_check(route->body, call->body, &call->problem);
}

static bool is_admitted(Call *call) {
    const Route *route = call->route;
    return access_is_granted(call) && check_fields(call) && (!route->check || route->check(call)) &&
           (!route->rate || limits_spend(call, route->rate, NULL, 1)) &&
           (!route->takes_place || limits_take_place(call));
}

static void dispatch(Call *call) {
    const Route *route = call->route;
    if (call->caller && call->caller->token.is_spare)
        spare_tokens_note_use(call->site, call->caller);
    /* It is noted last, so that a move goes to the writer first. By then the call may be gone. */
    Site *site = call->site;
    Identity *newly_used = token_uses_is_new(site, call->caller) ? shared_hold(call->caller) : NULL;
    if (!is_admitted(call))
        call->on_problem(call);
    else if (route->read)
        call_read(call, route->read, route->answer);
    else if (route->write)
        call_write(call, route->write, route->answer);
    else
        route->handle(call);
    if (newly_used)
        token_uses_note(site, newly_used);
    shared_release(newly_used);
}

/* A bad token is refused before anything else is looked at, the path included. */
static void identify(Call *call) {
    access_identify(call, call->route ? dispatch : answer_without_route);
}

static bool may_have_token_in_query(const Call *call) {
    return call->route && call->route->takes_events_token &&
           !http_header(call->exchange, "Authorization");
}

/* Tokens and matches are cached. */
static bool reads_caches(const Call *call) {
    const Route *route = call->route;
    if (route && route->is_play)
        return false;
    return http_header(call->exchange, "Authorization") ||
           (route && (route->takes_events_token || route->reads_match));
}

void router_handle(void *service, HttpExchange *exchange) {
    Call *call = call_new(service, exchange, answer_problem);
    const HttpRequest *request = http_request(exchange);
    const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
    call->route = find_route(call, method, request->path);
    if (!check_framing(call, request) || (may_have_token_in_query(call) && !read_query(call)))
        answer_problem(call);
    else if (call->site->is_shared && reads_caches(call))
        call_catch_up(call, identify);
    else
        identify(call);
}
