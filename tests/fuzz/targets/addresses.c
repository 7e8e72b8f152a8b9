/* --trusted-proxy's value, a line feed, and an X-Forwarded-For header. */
#include "server/base/address.h"
#include "tests/fuzz/fuzz.h"

#include <arpa/inet.h>

static bool shows_as(Address address, const char *text) {
    char written[INET6_ADDRSTRLEN];
    address_format(address, written);
    return strcmp(written, text) == 0;
}

void fuzz_one(char *text, size_t size) {
    (void)size;
    struct sockaddr_in loopback = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct sockaddr *peer = (const struct sockaddr *)&loopback;
    const char *proxies = strsep(&text, "\n"), *header = text;
    Networks nobody = {0}, trusted = {0}, only_peer = {0};
    check(shows_as(address_of_client(peer, header, &nobody), "127.0.0.1"));
    if (!networks_parse(proxies, &trusted))
        return;
    char client[INET6_ADDRSTRLEN];
    address_format(address_of_client(peer, header, &trusted), client);
    check(networks_parse("127.0.0.1", &only_peer));
    check(shows_as(address_of_client(peer, client, &only_peer), client));

    /* Nothing that a client writes outweighs what the proxy appends. */
    Buffer appended = {0};
    buffer_format(&appended, "%s, 192.0.2.1", header ? header : "");
    check(shows_as(address_of_client(peer, appended.data, &only_peer), "192.0.2.1"));
    buffer_free(&appended);
}
