#include "server/courier/destinations.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

static bool add_entry(Destinations *destinations, const char *entry) {
    static const char HOST_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    if (!strcasecmp(entry, "public"))
        return destinations->takes_public = true;
    if (networks_parse(entry, &destinations->networks))
        return true;
    const char *name = strncmp(entry, "*.", 2) ? entry : entry + 2;
    if (!name[strspn(name, "0123456789.")] || name[strspn(name, HOST_CHARACTERS)] ||
        strlen(entry) >= HOST_SIZE || destinations->host_count == MAX_NETWORKS)
        return false;
    snprintf(destinations->hosts[destinations->host_count++], HOST_SIZE, "%s", entry);
    return true;
}

bool destinations_parse(const char *list, Destinations *destinations) {
    *destinations = (Destinations){0};
    char *copy = memory_copy_text(list), *rest = NULL, *entry = strtok_r(copy, ", ", &rest);
    bool is_good = entry;
    for (; is_good && entry; entry = strtok_r(NULL, ", ", &rest))
        is_good = add_entry(destinations, entry);
    free(copy);
    return is_good;
}

static bool is_named_by(const char *entry, const char *host) {
    if (*entry != '*')
        return !strcasecmp(host, entry);
    const char *ending = entry + 1;
    return strlen(host) > strlen(ending) &&
           !strcasecmp(host + strlen(host) - strlen(ending), ending);
}

static bool is_listed(const Destinations *destinations, const char *host) {
    for (int i = 0; i < destinations->host_count; i++)
        if (is_named_by(destinations->hosts[i], host))
            return true;
    return false;
}

bool destinations_allow(const Destinations *destinations, const char *host, Address address) {
    if (destinations->is_strict && !address_is_public(address))
        return false;
    return is_listed(destinations, host) || networks_contain(&destinations->networks, address) ||
           (destinations->takes_public && address_is_public(address));
}

/* Whether it has that part, with more in it than a slash. */
static bool has_part(CURLU *parsed, CURLUPart which) {
    char *part = NULL;
    bool has = !curl_url_get(parsed, which, &part, 0) && strcmp(part, "/") != 0;
    curl_free(part);
    return has;
}

/* By libcurl's own parser, so that the host that is checked is the one that is called. */
bool url_read(const char *url, UrlParts *parts) {
    CURLU *parsed = curl_url();
    char *host = NULL, *port = NULL;
    parts->is_https = !strncasecmp(url, "https://", strlen("https://"));
    bool is_good = (parts->is_https || !strncasecmp(url, "http://", strlen("http://"))) &&
                   !curl_url_set(parsed, CURLUPART_URL, url, 0) &&
                   !curl_url_get(parsed, CURLUPART_HOST, &host, 0) && strlen(host) < HOST_SIZE;
    if (is_good) {
        snprintf(parts->host, HOST_SIZE, "%.*s", (int)strcspn(host, "]") - (*host == '['),
                 host + (*host == '['));
        curl_url_get(parsed, CURLUPART_PORT, &port, CURLU_NO_DEFAULT_PORT);
        parts->has_usual_port = !port;
        snprintf(parts->origin, ORIGIN_SIZE, "%s://%s%s%s", parts->is_https ? "https" : "http",
                 host, port ? ":" : "", port ? port : "");
        for (char *at = parts->origin; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        parts->is_only_origin =
            !has_part(parsed, CURLUPART_USER) && !has_part(parsed, CURLUPART_PATH) &&
            !has_part(parsed, CURLUPART_QUERY) && !has_part(parsed, CURLUPART_FRAGMENT);
    }
    curl_free(host);
    curl_free(port);
    curl_url_cleanup(parsed);
    return is_good;
}

UrlVerdict destinations_check_url(const Destinations *destinations, const char *url,
                                  char host[HOST_SIZE]) {
    UrlParts parts;
    if (!url_read(url, &parts))
        return URL_MALFORMED;
    memcpy(host, parts.host, HOST_SIZE);
    if (destinations->is_strict && !(parts.is_https && parts.has_usual_port))
        return URL_REFUSED;
    Address address;
    bool may_pass = address_parse(host, &address)
                        ? destinations_allow(destinations, host, address)
                        : is_listed(destinations, host) || destinations->takes_public ||
                              destinations->networks.count;
    return may_pass ? URL_MAY_PASS : URL_REFUSED;
}
