#include "server/programs/client.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "server/base/log.h"
#include "server/programs/remote.h"

enum {
    REQUEST_TIMEOUT_S = 15,
    PARTING_TIMEOUT_S = 2,
    SILENCE_S = 45, /* three missed pings */
    FIRST_PAUSE_MS = 20,
    MOST_DOUBLINGS = 4,      /* few, since clocks run again as soon as the server is back */
    MAX_BODY_SIZE = 8 << 20, /* twice the largest program that can be handed in */
};

struct Client {
    ClientSettings settings;
    Remote remote;
    const Listener *listener;
    bool listening; /* the listener has been told of this connection */
    bool is_parting, is_downloading;
    Buffer received;
    json_t *body;
};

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
    if (client->listener && remote_status(&client->remote) == 200)
        pass_on_lines(client);
    return client->received.size > MAX_BODY_SIZE ? 0 : size;
}

Client *client_new(ClientSettings settings) {
    Client *client = memory_new(sizeof *client);
    client->settings = settings;
    remote_open(&client->remote, settings.server, settings.token, settings.agent, SILENCE_S);
    curl_easy_setopt(client->remote.easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(client->remote.easy, CURLOPT_WRITEDATA, client);
    return client;
}

void client_free(Client *client) {
    remote_close(&client->remote);
    buffer_free(&client->received);
    json_decref(client->body);
    free(client);
}

static bool stops_within(const Client *client, int timeout_ms) {
    return poll(&(struct pollfd){client->settings.stop, POLLIN}, 1, timeout_ms) > 0;
}

/* 0 is no limit. */
static long timeout_s(const Client *client) {
    if (client->listener || client->is_downloading)
        return 0;
    if (client->is_parting)
        return PARTING_TIMEOUT_S;
    return client->settings.timeout_s ? client->settings.timeout_s : REQUEST_TIMEOUT_S;
}

static void prepare(Client *client, const char *body) {
    if (body)
        curl_easy_setopt(client->remote.easy, CURLOPT_POSTFIELDS, body);
    else
        curl_easy_setopt(client->remote.easy, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(client->remote.easy, CURLOPT_TIMEOUT, timeout_s(client));
    json_decref(client->body);
    client->body = NULL;
    client->received.size = 0;
    client->listening = false;
}

Answer client_try(Client *client, const char *path, const char *body) {
    prepare(client, body);
    int stop = client->is_parting ? -1 : client->settings.stop;
    if (remote_request(&client->remote, path, stop) != CURLE_OK || client->listening)
        return (Answer){0};
    if (!client->is_downloading || remote_status(&client->remote) != 200)
        client->body = json_loadb(client->received.data, client->received.size, 0, NULL);
    remote_note_answer(&client->remote, client->body);
    return (Answer){remote_status(&client->remote), client->body};
}

void client_send_parting(Client *client, const char *path, const char *body) {
    client->is_parting = true;
    client_try(client, path, body);
}

void client_delete_parting(Client *client, const char *path) {
    curl_easy_setopt(client->remote.easy, CURLOPT_CUSTOMREQUEST, "DELETE");
    client_send_parting(client, path, NULL);
}

bool client_may_retry(Answer answer) {
    return remote_may_retry(answer.status);
}

static int pause_ms(const Client *client, int failures) {
    int asked_ms = remote_retry_after_ms(&client->remote);
    return asked_ms ? asked_ms : FIRST_PAUSE_MS << MIN(failures, MOST_DOUBLINGS);
}

static Answer give_up_on_token(Client *client) {
    if (!atomic_exchange(client->settings.has_failed, true))
        log_line("%sthe server refuses the token: %s", client->settings.prefix,
                 client->remote.trouble);
    eventfd_write(client->settings.stop, 1);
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
            log_line("%s%s: %s; trying again", client->settings.prefix, path,
                     client->remote.trouble);
        if (stops_within(client, pause_ms(client, failures)))
            return (Answer){0};
    }
}

Answer client_download(Client *client, const char *path, Span *bytes) {
    client->is_downloading = true;
    Answer answer = client_request(client, path, NULL);
    client->is_downloading = false;
    *bytes = (Span){client->received.data ? client->received.data : "", client->received.size};
    return answer;
}

Answer client_listen(Client *client, const char *path, const Listener *listener) {
    client->listener = listener;
    Answer answer = client_request(client, path, NULL);
    client->listener = NULL;
    return answer;
}

const char *client_trouble(const Client *client) {
    return client->remote.trouble;
}

bool client_is_stopping(const Client *client) {
    return stops_within(client, 0);
}
