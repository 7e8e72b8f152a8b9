#include "server/base/address.h"

#include <arpa/inet.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { IPV4_OFFSET = 12, IPV6_BITS = 128, ENTRY_SIZE = 64 };

static Address from_ipv4(struct in_addr ipv4) {
    Address address = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(address.s6_addr + IPV4_OFFSET, &ipv4, sizeof ipv4);
    return address;
}

bool address_parse(const char *text, Address *address) {
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, address) == 1;
    *address = from_ipv4(ipv4);
    return true;
}

/* Without outer spaces; "" if it is too long. */
static void copy_entry(const char *start, const char *end, char entry[ENTRY_SIZE]) {
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    size_t length = end - start < ENTRY_SIZE ? (size_t)(end - start) : 0;
    memcpy(entry, start, length);
    entry[length] = '\0';
}

static Address masked(Address address, int bits) {
    for (int i = 0; i < 16; i++, bits -= 8)
        address.s6_addr[i] &= bits >= 8 ? 0xff : bits > 0 ? 0xff << (8 - bits) : 0;
    return address;
}

static bool add_network(Networks *networks, char *entry) {
    int unwritten_bits = strchr(entry, ':') ? 0 : 8 * IPV4_OFFSET;
    long bits = IPV6_BITS - unwritten_bits;
    char *slash = strchr(entry, '/'), *end = "";
    if (slash) {
        *slash = '\0';
        bits = slash[1] >= '0' && slash[1] <= '9' ? strtol(slash + 1, &end, 10) : -1;
    }
    Address base;
    if (*end || bits < 0 || bits > IPV6_BITS - unwritten_bits || !address_parse(entry, &base) ||
        networks->count == MAX_NETWORKS)
        return false;
    networks->items[networks->count].bits = (int)bits + unwritten_bits;
    networks->items[networks->count++].base = masked(base, (int)bits + unwritten_bits);
    return true;
}

bool networks_parse(const char *text, Networks *networks) {
    for (const char *end;; text = end + 1) {
        char entry[ENTRY_SIZE];
        end = strchrnul(text, ',');
        copy_entry(text, end, entry);
        if (!add_network(networks, entry))
            return false;
        if (!*end)
            return true;
    }
}

bool networks_contain(const Networks *networks, Address address) {
    for (int i = 0; i < networks->count; i++) {
        Address base = masked(address, networks->items[i].bits);
        if (memcmp(base.s6_addr, networks->items[i].base.s6_addr, sizeof base.s6_addr) == 0)
            return true;
    }
    return false;
}

/* Some proxies add the port: "192.0.2.1:4711" or "[2001:db8::1]:4711". */
static bool parse_hop(char *entry, Address *address) {
    char *colon = strchr(entry, ':');
    if (*entry == '[')
        *strchrnul(++entry, ']') = '\0';
    else if (colon && !strchr(colon + 1, ':'))
        *colon = '\0';
    return address_parse(entry, address);
}

Address address_of_socket(const struct sockaddr *peer) {
    return peer->sa_family == AF_INET6
               ? ((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr
               : from_ipv4(((const struct sockaddr_in *)(const void *)peer)->sin_addr);
}

/* After IANA's registries of addresses for special purposes. The ranges of IPv6 that lead to IPv4
 * addresses are left out whole. */
bool address_is_public(Address address) {
    Networks global = {0}, special = {0};
    networks_parse("0.0.0.0/0,2000::/3", &global);
    networks_parse(
        "0.0.0.0/8,10.0.0.0/8,100.64.0.0/10,127.0.0.0/8,169.254.0.0/16,172.16.0.0/12,192.0.0.0/24,"
        "192.0.2.0/24,192.88.99.0/24,192.168.0.0/16,198.18.0.0/15,198.51.100.0/24,203.0.113.0/24,"
        "224.0.0.0/3,2001::/23,2001:db8::/32,2002::/16,3fff::/20",
        &special);
    return networks_contain(&global, address) && !networks_contain(&special, address);
}

Address address_of_client(const struct sockaddr *peer, const char *forwarded_for,
                          const Networks *trusted) {
    Address client = address_of_socket(peer);
    const char *end = forwarded_for ? strchr(forwarded_for, '\0') : NULL;
    while (end && networks_contain(trusted, client)) {
        const char *comma = memrchr(forwarded_for, ',', (size_t)(end - forwarded_for));
        char entry[ENTRY_SIZE];
        Address hop;
        copy_entry(comma ? comma + 1 : forwarded_for, end, entry);
        if (!parse_hop(entry, &hop))
            break;
        client = hop;
        end = comma;
    }
    return client;
}

Address address_of_subscriber(Address address) {
    return IN6_IS_ADDR_V4MAPPED(&address) ? address : masked(address, 64);
}

void address_format(Address address, char text[INET6_ADDRSTRLEN]) {
    if (IN6_IS_ADDR_V4MAPPED(&address))
        inet_ntop(AF_INET, address.s6_addr + IPV4_OFFSET, text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, &address, text, INET6_ADDRSTRLEN);
}

uint64_t address_as_owner(Address address) {
    uint64_t half;
    memcpy(&half, address.s6_addr + (IN6_IS_ADDR_V4MAPPED(&address) ? sizeof half : 0),
           sizeof half);
    return be64toh(half) | UINT64_C(1) << 63;
}
