#include "tests/bench/speed/watchers.h"

#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/speed/ask.h"

enum { MATCHES = 500, OPENED_AT_ONCE = 100 };

static void start_matches(const Address *address, Text matches[MATCHES]) {
    Link link;
    link_open(&link, address);
    Text creator = ask_new_player(&link), joiner = ask_new_player(&link);
    for (int i = 0; i < MATCHES; i++) {
        matches[i] = ask_new_match(&link, &creator, "game=ultimate");
        ask_join(&link, &joiner, &matches[i]);
    }
    link_close(&link);
}

static bool has_event(const void *link) {
    return strstr(((const Link *)link)->answer.body.data, "\n\n");
}

static void open_some(Watchers *watchers, const Address *address, const Text *matches, long goal) {
    long first = watchers->count;
    for (; watchers->count < goal && watchers->count < first + OPENED_AT_ONCE; watchers->count++) {
        char path[PEEK_PATH_SIZE];
        snprintf(path, sizeof path, "/v1/matches/%s/events",
                 matches[watchers->count % MATCHES].text);
        link_open(&watchers->links[watchers->count], address);
        link_send(&watchers->links[watchers->count], path, NULL, NULL);
    }
    for (long i = first; i < watchers->count; i++)
        links_run_until(has_event, &watchers->links[i]);
}

Watchers watchers_open(const Process *server, long count) {
    Text matches[MATCHES];
    start_matches(&server->address, matches);
    double before_kib = process_memory_kib(server->pid);
    Watchers watchers = {memory_new((size_t)count * sizeof(Link))};
    while (watchers.count < count)
        open_some(&watchers, &server->address, matches, count);
    watchers.each_kib = (process_memory_kib(server->pid) - before_kib) / (double)count;
    return watchers;
}

void watchers_close(Watchers *watchers) {
    for (long i = 0; i < watchers->count; i++)
        link_close(&watchers->links[i]);
    free(watchers->links);
}
