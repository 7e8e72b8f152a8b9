#include "tests/bench/speed/link.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"

enum {
    EVENTS_AT_ONCE = 512,
    READ_SIZE = 256 * 1024,
    REQUEST_SIZE = 4098 * 1024,
    TICK_MS = 5,
    PATIENCE_MS = 600000
};

static const char SCHEME[] = "http://";

Address address_parse(const char *url) {
    char host[64], port[6] = "80";
    if (sscanf(url, "http://[%63[^]]]:%5[0-9]", host, port) < 1 &&
        sscanf(url, "http://%63[^:/]:%5[0-9]", host, port) < 1)
        fatal("%s is not of the form http://HOST:PORT", url);
    struct addrinfo *found;
    int error = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error)
        fatal("%s: %s", url, gai_strerror(error));
    Address address = {.size = found->ai_addrlen};
    memcpy(&address.socket, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    int length = (int)(strlen(SCHEME) + strcspn(url + strlen(SCHEME), "/"));
    snprintf(address.url, sizeof address.url, "%.*s", length, url);
    return address;
}

static int poller_descriptor = -1;

static int poller(void) {
    if (poller_descriptor < 0)
        poller_descriptor = epoll_create1(EPOLL_CLOEXEC);
    return poller_descriptor;
}

void links_forget(void) {
    poller_descriptor = -1;
}

static bool bind_to_source(int socket, unsigned source) {
    struct sockaddr_in from = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + source)}};
    return !source || bind(socket, (const struct sockaddr *)&from, sizeof from) == 0;
}

/* The socket blocks: the server always takes a request, and it is read only when it is ready. */
void link_open_from(Link *link, const Address *address, unsigned source) {
    *link = (Link){address, socket(address->socket.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0),
                   .answer.stage = ANSWER_DONE};
    if (link->socket < 0 || !bind_to_source(link->socket, source) ||
        connect(link->socket, (const struct sockaddr *)&address->socket, address->size) != 0 ||
        setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        epoll_ctl(poller(), EPOLL_CTL_ADD, link->socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = link}}) != 0)
        fatal_errno("cannot connect to %s", address->url);
}

void link_open(Link *link, const Address *address) {
    link_open_from(link, address, 0);
}

void link_ignore(const Link *link) {
    epoll_ctl(poller(), EPOLL_CTL_DEL, link->socket, NULL);
}

void link_close(Link *link) {
    /* A reset, or the ports of 10,000 watchers would stay taken for a minute. */
    setsockopt(link->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(link->socket);
    answer_free(&link->answer);
}

void link_send_as(Link *link, const char *method, const char *path, const char *token,
                  const char *body) {
    static char request[REQUEST_SIZE];
    char length[48] = "";
    if (body)
        snprintf(length, sizeof length, "Content-Length: %zu\r\n", strlen(body));
    int size =
        snprintf(request, sizeof request, "%s %s HTTP/1.1\r\nHost: %s\r\n%s%s%s%s\r\n%s", method,
                 path, link->address->url + strlen(SCHEME), token ? "Authorization: Bearer " : "",
                 token ? token : "", token ? "\r\n" : "", length, body ? body : "");
    if (size >= (int)sizeof request)
        fatal("the request for %s is too long", path);
    answer_reset(&link->answer);
    link->sent_ms = meter_now_ms();
    if (send(link->socket, request, (size_t)size, MSG_NOSIGNAL) != size)
        fatal_errno("cannot send to %s", link->address->url);
}

void link_send(Link *link, const char *path, const char *token, const char *body) {
    link_send_as(link, body ? "POST" : "GET", path, token, body);
}

static void receive(Link *link) {
    static char bytes[READ_SIZE];
    Answer *answer = &link->answer;
    ssize_t size = recv(link->socket, bytes, sizeof bytes, 0);
    if (size <= 0)
        fatal("%s closed a connection", link->address->url);
    answer_feed(answer, bytes, (size_t)size);
    bool is_refusal = answer->status == 409 || answer->status == 429 || answer->status == 503;
    bool good = answer->status / 100 == 2 || (is_refusal && link->takes_refusals) ||
                link->takes_any_status,
         done = answer->stage == ANSWER_DONE;
    if (done && !good)
        fatal("%s answered %d: %.400s", link->address->url, answer->status, answer->body.data);
    if (good && link->on_data)
        link->on_data(link);
    if (done && link->on_answer)
        link->on_answer(link);
}

static void run_once(void) {
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(poller(), events, EVENTS_AT_ONCE, TICK_MS);
    if (count < 0 && errno != EINTR)
        fatal_errno("epoll_wait");
    for (int i = 0; i < count; i++)
        receive(events[i].data.ptr);
}

void links_run_for(double duration_ms) {
    for (double end_ms = meter_now_ms() + duration_ms; meter_now_ms() < end_ms;)
        run_once();
}

void links_run_until(bool (*done)(const void *context), const void *context) {
    for (double end_ms = meter_now_ms() + PATIENCE_MS; !done(context); run_once())
        if (meter_now_ms() > end_ms)
            fatal("no answer within %d seconds", PATIENCE_MS / 1000);
}

static bool is_answered(const void *link) {
    return ((const Link *)link)->answer.stage == ANSWER_DONE;
}

void link_await(const Link *link) {
    links_run_until(is_answered, link);
}
