#include "server/features/webhooks/destinations.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/wording.h"
#include "common/memory.h"

static bool add_entry(Destinations *destinations, const char *entry) {
    static const char HOST_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    if (!strcasecmp(entry, "public"))
        return destinations->takes_public = true;
    if (networks_parse(entry, &destinations->networks))
        return true;
    if (!entry[strspn(entry, "0123456789.")] || entry[strspn(entry, HOST_CHARACTERS)] ||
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

static bool is_listed(const Destinations *destinations, const char *host) {
    for (int i = 0; i < destinations->host_count; i++)
        if (!strcasecmp(host, destinations->hosts[i]))
            return true;
    return false;
}

bool destinations_allow(const Destinations *destinations, const char *host, Address address) {
    return is_listed(destinations, host) || networks_contain(&destinations->networks, address) ||
           (destinations->takes_public && address_is_public(address));
}

/* By libcurl's own parser, so that the host that is checked is the one that is called. */
static bool find_host(const char *url, char host[HOST_SIZE]) {
    CURLU *parsed = curl_url();
    char *part = NULL;
    bool is_good = (!strncasecmp(url, "http://", strlen("http://")) ||
                    !strncasecmp(url, "https://", strlen("https://"))) &&
                   !curl_url_set(parsed, CURLUPART_URL, url, 0) &&
                   !curl_url_get(parsed, CURLUPART_HOST, &part, 0) && strlen(part) < HOST_SIZE;
    if (is_good)
        snprintf(host, HOST_SIZE, "%.*s", (int)strcspn(part, "]") - (*part == '['),
                 part + (*part == '['));
    curl_free(part);
    curl_url_cleanup(parsed);
    return is_good;
}

bool destinations_check_url(const Destinations *destinations, const char *url, char host[HOST_SIZE],
                            Problem *problem) {
    if (!find_host(url, host))
        return problem_field(problem, "url",
                             "\"url\" must be a whole address, as https://example.org/hook.");
    Address address;
    bool may_pass = address_parse(host, &address)
                        ? destinations_allow(destinations, host, address)
                        : is_listed(destinations, host) || destinations->takes_public ||
                              destinations->networks.count;
    return may_pass ||
           problem_field(
               problem, "url",
               "This site sends no webhooks to %s. Its --webhook-allow says where they may go.",
               wording_quote(host).text);
}
