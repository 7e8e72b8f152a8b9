/* The tables of routes are generated from the description. But a feature may forget to name its
 * table, and the page writes its own. */
#include <string.h>
#include <strings.h>

#include "server/site/feature.h"
#include "server/site/service/openapi.h"
#include "server/site/service/router.h"
#include "tests/routes/description.h"

TestSuite(paths, .init = description_load, .fini = description_free);

static bool is_in(const Route *table, const char *method, const char *path) {
    for (const Route *route = table; route->method; route++)
        if (strcasecmp(route->method, method) == 0 && strcmp(route->path, path) == 0)
            return true;
    return false;
}

static void check_served(const char *method, const char *path, json_t *operation) {
    bool is_served = is_in(SERVICE_ROUTES, method, path);
    EACH_FEATURE_WITH (routes, feature)
        is_served |= is_in(feature->routes, method, path);
    cr_expect(is_served, "%s %s is in no feature's `routes`", method, path);
    json_t *size = member(operation, "x-limit/max_body_size");
    cr_expect(!size || router_large_body_size(path) == (size_t)json_integer_value(size),
              "%s %s does not get its large body", method, path);
}

Test(paths, every_operation_is_served) {
    for_each_operation(check_served);
}

Test(paths, only_the_pages_files_go_undescribed) {
    json_t *paths = member(description(), "paths");
    EACH_FEATURE_WITH (routes, feature)
        for (const Route *route = feature->routes; route->method; route++)
            cr_expect(strncmp(route->path, "/web/", strlen("/web/")) == 0 ||
                          json_object_get(paths, route->path),
                      "%s %s is not described", route->method, route->path);
}
