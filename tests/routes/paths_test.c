/* The route tables and the description have the same routes, for the same callers. */
#include <string.h>
#include <strings.h>

#include "tests/routes/description.h"

TestSuite(paths, .init = description_load, .fini = description_free);

static bool serves_the_pages_files(const Route *route) {
    return strncmp(route->path, "/web/", strlen("/web/")) == 0;
}

Test(paths, every_route_is_described) {
    for (const Feature *const *feature = features(); *feature; feature++)
        for (const Route *const *table = (*feature)->routes; *table; table++)
            for (const Route *route = *table; route->method; route++)
                cr_expect(serves_the_pages_files(route) || operation_of(route),
                          "%s %s is not in openapi.json", route->method, route->path);
}

static bool is_served(const char *method, const char *path) {
    for (const Feature *const *feature = features(); *feature; feature++)
        for (const Route *const *table = (*feature)->routes; *table; table++)
            for (const Route *route = *table; route->method; route++)
                if (strcasecmp(route->method, method) == 0 && strcmp(route->path, path) == 0)
                    return true;
    return false;
}

Test(paths, every_operation_is_served) {
    const char *path, *method;
    json_t *item, *operation;
    json_object_foreach(member(description(), "paths"), path, item) {
        json_object_foreach(item, method, operation) {
            cr_expect(strcmp(method, "parameters") == 0 || is_served(method, path),
                      "%s %s is in no route table", method, path);
        }
    }
}

/* A NULL scheme asks whether one may come without a token. */
static bool admits(json_t *operation, const char *scheme) {
    json_t *own = member(operation, "security");
    json_t *ways = own ? own : member(description(), "security");
    for (size_t i = 0; i < json_array_size(ways); i++) {
        json_t *way = json_array_get(ways, i);
        if (scheme ? json_object_get(way, scheme) != NULL : json_object_size(way) == 0)
            return true;
    }
    return false;
}

static bool takes_token_in_url(const Route *route) {
    const char *name =
        member_text(description(), "components/securitySchemes/eventsTokenInUrl/name");
    for (const Field *field = route->query; field && field->name; field++)
        if (strcmp(field->name, name) == 0)
            return true;
    return false;
}

static void check_access(const Route *route, json_t *operation, const char *label) {
    bool open = route->access == ACCESS_ANYONE;
    cr_expect_eq(admits(operation, NULL), open, "%s: access without a token", label);
    cr_expect(open || admits(operation, "playerToken") == (route->access != ACCESS_ADMIN),
              "%s: access with a player's token", label);
    cr_expect(open || admits(operation, "adminToken") == (route->access != ACCESS_PLAYER),
              "%s: access with the admin token", label);
    cr_expect_eq(admits(operation, "eventsToken"), route->takes_events_token,
                 "%s: access with an events token", label);
    cr_expect_eq(admits(operation, "eventsTokenInUrl"), takes_token_in_url(route),
                 "%s: access with a token in the URL", label);
}

Test(paths, access_is_as_described) {
    for_each_operation(check_access);
}
