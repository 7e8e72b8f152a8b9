/* A list of destinations, a line feed, and a webhook's or a push subscription's address. */
#include "server/courier/destinations.h"

#include <strings.h>

#include "tests/fuzz/fuzz.h"

void fuzz_one(char *text, size_t size) {
    (void)size;
    static Destinations destinations;
    const char *list = strsep(&text, "\n"), *url = text ? text : "";
    char host[HOST_SIZE];
    UrlParts parts, again;
    if (!destinations_parse(list, &destinations) || !url_read(url, &parts))
        return;
    UrlVerdict verdict = destinations_check_url(&destinations, url, host);
    check(verdict != URL_MALFORMED && !strcmp(host, parts.host));

    /* Being strict only ever refuses more. */
    destinations.is_strict = true;
    if (destinations_check_url(&destinations, url, host) == URL_MAY_PASS)
        check(verdict == URL_MAY_PASS && !strncasecmp(url, "https://", strlen("https://")));

    /* A token is made out to the origin, which must name the very host that is called. */
    if (!strchr(parts.origin, '%') && url_read(parts.origin, &again))
        check(again.is_only_origin && !strcasecmp(again.host, parts.host));
}
