#include "server/bot/loopback.h"

#include <curl/curl.h>
#include <fnmatch.h>
#include <string.h>

#include "server/base/address.h"

static bool is_loopback_name(const char *host) {
    static const char *const NAMES[] = {"localhost", "localhost.", "*.localhost", "*.localhost.",
                                        NULL};
    const char *const *name = NAMES;
    while (*name && fnmatch(*name, host, FNM_CASEFOLD) != 0)
        name++;
    return *name;
}

static bool is_loopback_address(const char *host) {
    /* A server that listens everywhere prints one of the last two, which lead here as well. */
    Networks loopback = {0};
    networks_parse("127.0.0.0/8,::1,0.0.0.0,::", &loopback);
    Address address;
    return address_parse(host, &address) && networks_contain(&loopback, address);
}

bool url_is_loopback(const char *url) {
    CURLU *parsed = curl_url();
    char *host = NULL;
    bool is_loopback = false;
    if (curl_url_set(parsed, CURLUPART_URL, url, CURLU_GUESS_SCHEME) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_HOST, &host, 0) == CURLUE_OK) {
        host[strcspn(host, "]")] = '\0'; /* an IPv6 address is in brackets */
        is_loopback = is_loopback_name(host) || is_loopback_address(host + (*host == '['));
    }
    curl_free(host);
    curl_url_cleanup(parsed);
    return is_loopback;
}
