/* Where a courier may go. No address here is ever called. */
#include <criterion/criterion.h>

#include "server/courier/destinations.h"

static bool allows(const char *list, const char *host, const char *text) {
    static Destinations destinations;
    Address address;
    cr_assert(destinations_parse(list, &destinations) && address_parse(text, &address), "%s", text);
    return destinations_allow(&destinations, host, address);
}

Test(destinations, public_is_only_what_is_globally_routable) {
    static const char *const SPECIAL[] = {"0.0.0.0",
                                          "10.255.0.1",
                                          "100.64.0.1",
                                          "100.127.255.255",
                                          "127.0.0.1",
                                          "169.254.169.254",
                                          "172.16.0.0",
                                          "172.31.255.255",
                                          "192.0.0.8",
                                          "192.0.2.1",
                                          "192.88.99.1",
                                          "192.168.1.1",
                                          "198.19.0.1",
                                          "198.51.100.1",
                                          "203.0.113.1",
                                          "224.0.0.1",
                                          "240.0.0.1",
                                          "255.255.255.255",
                                          "::",
                                          "::1",
                                          "::ffff:127.0.0.1",
                                          "::ffff:10.0.0.1",
                                          "::10.0.0.1",
                                          "64:ff9b::a00:1",
                                          "100::1",
                                          "2001::1",
                                          "2001:db8::1",
                                          "2002:a00:1::",
                                          "3fff::1",
                                          "fc00::1",
                                          "fd00::1",
                                          "fe80::1",
                                          "ff02::1",
                                          NULL};
    static const char *const ROUTABLE[] = {
        "11.0.0.1",        "100.128.0.0", "172.32.0.0", "223.255.255.255",
        "::ffff:11.0.0.1", "2001:200::1", "2a00::1",    NULL};
    for (const char *const *address = SPECIAL; *address; address++)
        cr_assert_not(allows("public", "example.org", *address), "%s", *address);
    for (const char *const *address = ROUTABLE; *address; address++)
        cr_assert(allows("public", "example.org", *address), "%s", *address);
}

Test(destinations, a_listed_host_or_block_may_be_private) {
    cr_assert(allows("Hooks.example, 10.1.0.0/16", "hooks.example", "192.168.0.1"));
    cr_assert(allows("hooks.example,10.1.0.0/16", "other.example", "::ffff:10.1.2.3"));
    cr_assert_not(allows("hooks.example,10.1.0.0/16", "a.hooks.example", "11.0.0.1"));
}

Test(destinations, a_url_is_read_as_it_would_be_called) {
    static const char *const REFUSED[] = {"http://127.0.0.1/",
                                          "http://[::1]:80/",
                                          "http://example.org@10.0.0.1/",
                                          "file:///etc/hostname",
                                          "example.org/hook",
                                          "http://a b/",
                                          NULL};
    static Destinations destinations;
    char host[HOST_SIZE];
    cr_assert_not(destinations_parse("10.0.0.0/33", &destinations) ||
                  destinations_parse("10.0.0", &destinations));
    cr_assert(destinations_parse("public", &destinations));
    for (const char *const *url = REFUSED; *url; url++)
        cr_assert_neq(destinations_check_url(&destinations, *url, host), URL_MAY_PASS, "%s", *url);
    cr_assert_eq(
        destinations_check_url(&destinations, "HTTPS://me:secret@example.org:8443/a", host),
        URL_MAY_PASS);
    cr_assert_str_eq(host, "example.org");
}

Test(destinations, a_star_stands_for_the_hosts_under_a_name) {
    cr_assert(allows("*.push.example", "a.b.PUSH.example", "11.0.0.1"));
    cr_assert_not(allows("*.push.example", "push.example", "11.0.0.1"));
    cr_assert_not(allows("*.push.example", "nopush.example", "11.0.0.1"));
    cr_assert_not(allows("*.push.example", "a.push.example.org", "11.0.0.1"));
    static Destinations destinations;
    for (const char *const *list =
             (const char *[]){"*", "*.", "*push.example", "a.*.example", "*.0.1", NULL};
         *list; list++)
        cr_assert_not(destinations_parse(*list, &destinations), "%s", *list);
}

Test(destinations, a_strict_list_takes_only_https_at_public_addresses) {
    static Destinations destinations;
    char host[HOST_SIZE];
    Address routable, private;
    cr_assert(destinations_parse("push.example", &destinations) &&
              address_parse("11.0.0.1", &routable) && address_parse("10.0.0.1", &private));
    destinations.is_strict = true;
    cr_assert(destinations_allow(&destinations, "push.example", routable));
    cr_assert_not(destinations_allow(&destinations, "push.example", private));
    cr_assert_eq(destinations_check_url(&destinations, "https://push.example:443/a", host),
                 URL_MAY_PASS);
    cr_assert_eq(destinations_check_url(&destinations, "https://push.example:25/a", host),
                 URL_REFUSED);
    cr_assert_eq(destinations_check_url(&destinations, "http://push.example/a", host), URL_REFUSED);
}
