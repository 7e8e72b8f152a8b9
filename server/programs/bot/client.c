#include "server/programs/bot/client.h"

#include <curl/curl.h>
#include <fnmatch.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#include "api/fields.h"
#include "common/buffer.h"
#include "common/memory.h"
#include "server/base/address.h"
#include "server/base/log.h"

enum {
    CONNECT_TIMEOUT_S = 5,
    REQUEST_TIMEOUT_S = 15,
    PARTING_TIMEOUT_S = 2,
    SILENCE_S = 45, /* three missed pings */
    FIRST_PAUSE_MS = 20,
    MOST_DOUBLINGS = 4, /* few, since clocks run again as soon as the server is back */
    LONGEST_RETRY_AFTER_S = 60,
    MAX_BODY_SIZE = 1 << 20,
};

struct Client {
    Bot *bot;
    CURLM *multi;
    CURL *easy;
    const Listener *listener;
    bool listening; /* the listener has been told of this connection */
    bool is_parting;
    Buffer received;
    json_t *body;
    char trouble[2 * CURL_ERROR_SIZE];
};

static long status_of(const Client *client) {
    long status = 0;
    curl_easy_getinfo(client->easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static void pass_on_lines(Client *client) {
    const Listener *listener = client->listener;
    if (!client->listening)
        listener->opened(listener->context);
    client->listening = true;
    Buffer *received = &client->received;
    char *line = received->data;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        listener->line(listener->context, line);
    }
    received->size -= (size_t)(line - received->data);
    memmove(received->data, line, received->size + 1);
}

static size_t receive(char *bytes, size_t one, size_t size, void *context) {
    Client *client = context;
    buffer_add(&client->received, bytes, one * size);
    if (client->listener && status_of(client) == 200)
        pass_on_lines(client);
    return client->received.size > MAX_BODY_SIZE ? 0 : size;
}

/* A server that listens everywhere prints 0.0.0.0 or ::, which lead here as well. */
static bool is_this_machine(const char *host) {
    Networks loopback = {0};
    Address address;
    networks_parse("127.0.0.0/8,::1,0.0.0.0,::", &loopback);
    return fnmatch("?(*.)localhost?(.)", host, FNM_CASEFOLD | FNM_EXTMATCH) == 0 ||
           (address_parse(host, &address) && networks_contain(&loopback, address));
}

/* Going by the URL alone. */
static bool url_is_loopback(const char *url) {
    CURLU *parsed = curl_url();
    char *host = NULL;
    bool is_loopback = false;
    if (curl_url_set(parsed, CURLUPART_URL, url, CURLU_GUESS_SCHEME) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_HOST, &host, 0) == CURLUE_OK) {
        host[strcspn(host, "]")] = '\0'; /* an IPv6 address is in brackets */
        is_loopback = is_this_machine(host + (*host == '['));
    }
    curl_free(host);
    curl_url_cleanup(parsed);
    return is_loopback;
}

Client *client_new(Bot *bot) {
    Client *client = memory_new(sizeof *client);
    *client = (Client){bot, curl_multi_init(), curl_easy_init()};
    CURL *easy = client->easy;
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* or stopping waits for the name server */
#endif
    /* The environment's proxy would get the token, and take the address for its own machine. */
    if (url_is_loopback(bot->settings->server))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "morpion-bot");
    curl_easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(easy, CURLOPT_XOAUTH2_BEARER, bot->token);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)SILENCE_S);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, client->trouble);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, client);
    return client;
}

void client_free(Client *client) {
    curl_easy_cleanup(client->easy);
    curl_multi_cleanup(client->multi);
    buffer_free(&client->received);
    json_decref(client->body);
    free(client);
}

static bool stops_within(const Client *client, int timeout_ms) {
    return poll(&(struct pollfd){client->bot->stop, POLLIN}, 1, timeout_ms) > 0;
}

static CURLcode transfer(Client *client) {
    struct curl_waitfd stop = {client->bot->stop, client->is_parting ? 0 : CURL_WAIT_POLLIN};
    if (curl_multi_add_handle(client->multi, client->easy) != CURLM_OK)
        return CURLE_FAILED_INIT;
    for (int running; !stop.revents && !curl_multi_perform(client->multi, &running) && running;)
        curl_multi_poll(client->multi, &stop, 1, 1000, NULL);
    int others;
    const CURLMsg *done = curl_multi_info_read(client->multi, &others);
    CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->multi, client->easy);
    return result;
}

static void prepare(Client *client, const char *path, const char *body) {
    Buffer url = {0};
    buffer_format(&url, "%s%s", client->bot->settings->server, path);
    curl_easy_setopt(client->easy, CURLOPT_URL, url.data);
    buffer_free(&url);
    if (body)
        curl_easy_setopt(client->easy, CURLOPT_POSTFIELDS, body);
    else
        curl_easy_setopt(client->easy, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(client->easy, CURLOPT_TIMEOUT,
                     client->listener     ? 0L
                     : client->is_parting ? PARTING_TIMEOUT_S
                                          : REQUEST_TIMEOUT_S);
    json_decref(client->body);
    client->body = NULL;
    client->received.size = 0;
    client->listening = false;
    client->trouble[0] = '\0';
}

Answer client_try(Client *client, const char *path, const char *body) {
    prepare(client, path, body);
    CURLcode result = transfer(client);
    if (result != CURLE_OK || client->listening) {
        if (!client->trouble[0])
            snprintf(client->trouble, sizeof client->trouble, "%s",
                     result ? curl_easy_strerror(result) : "the server ended the stream");
        return (Answer){0};
    }
    client->body = json_loadb(client->received.data, client->received.size, 0, NULL);
    Answer answer = {status_of(client), client->body};
    const char *detail = field_text(answer.body, "detail");
    snprintf(client->trouble, sizeof client->trouble, "%s (HTTP %ld)",
             detail ? detail : "not an answer of Morpion's", answer.status);
    return answer;
}

void client_send_parting(Client *client, const char *path, const char *body) {
    client->is_parting = true;
    client_try(client, path, body);
}

bool client_may_retry(Answer answer) {
    return !answer.status || answer.status == 408 || answer.status == 429 || answer.status >= 500;
}

static int pause_ms(const Client *client, int failures) {
    curl_off_t asked_s = 0;
    curl_easy_getinfo(client->easy, CURLINFO_RETRY_AFTER, &asked_s);
    if (asked_s > 0)
        return 1000 * (int)MIN(asked_s, LONGEST_RETRY_AFTER_S);
    return FIRST_PAUSE_MS << MIN(failures, MOST_DOUBLINGS);
}

static Answer give_up_on_token(Client *client) {
    if (!atomic_exchange(&client->bot->failed, true))
        log_line("%sthe server refuses the token: %s", client->bot->prefix, client->trouble);
    eventfd_write(client->bot->stop, 1);
    return (Answer){0};
}

Answer client_request(Client *client, const char *path, const char *body) {
    for (int failures = 0;; failures++) {
        Answer answer = client_try(client, path, body);
        if (answer.status == 401)
            return give_up_on_token(client);
        if (!client_may_retry(answer))
            return answer;
        if (client->listening)
            failures = 0;
        if (!failures && !client_is_stopping(client))
            log_line("%s%s: %s; trying again", client->bot->prefix, path, client->trouble);
        if (stops_within(client, pause_ms(client, failures)))
            return (Answer){0};
    }
}

Answer client_listen(Client *client, const char *path, const Listener *listener) {
    client->listener = listener;
    Answer answer = client_request(client, path, NULL);
    client->listener = NULL;
    return answer;
}

const char *client_trouble(const Client *client) {
    return client->trouble;
}

bool client_is_stopping(const Client *client) {
    return stops_within(client, 0);
}
