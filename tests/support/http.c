#include "tests/support/http.h"

#include <curl/curl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

/* Longer than the longest long poll, and shorter than a test's timeout, which explains nothing. */
enum { REQUEST_TIMEOUT_S = 90, LONGEST_POLL_MS = 100 };

typedef struct Transfer {
    Reply *reply;
    CURL *handle;
    struct curl_slist *headers;
    struct Transfer *next;
} Transfer;

static CURLM *multi;
static Transfer *in_flight;

Client anonymous(const Server *server) {
    return (Client){.server = server};
}

Client with_token(Client client, const char *token) {
    client.token = token;
    return client;
}

Client with_header(Client client, const char *header) {
    for (int i = 0; i < COUNT_OF(client.headers); i++) {
        if (!client.headers[i]) {
            client.headers[i] = header;
            return client;
        }
    }
    fail_at(HERE, "a client has no room for the header %s", header);
}

static void drop_transfer(Transfer **link) {
    Transfer *transfer = *link;
    *link = transfer->next;
    curl_multi_remove_handle(multi, transfer->handle);
    curl_easy_cleanup(transfer->handle);
    curl_slist_free_all(transfer->headers);
    free(transfer);
}

static void end_request(Reply *reply, const char *error) {
    Transfer **link = &in_flight;
    while (*link && (*link)->reply != reply)
        link = &(*link)->next;
    if (!*link)
        return;
    drop_transfer(link);
    reply->error = error;
    reply_finish(reply);
}

static void close_library(void *unused) {
    (void)unused;
    while (in_flight)
        drop_transfer(&in_flight);
    curl_multi_cleanup(multi);
    curl_global_cleanup();
}

static void open_library(void) {
    if (multi)
        return;
    require(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK, "cannot start libcurl");
    multi = curl_multi_init();
    require(multi, "cannot start libcurl");
    scope_defer(close_library, NULL);
}

static size_t take_body(char *data, size_t size, size_t count, void *context) {
    Reply *reply = context;
    buffer_append(&reply->body, data, size * count);
    return size * count;
}

static size_t take_header(char *data, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    long status = 0;
    curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    transfer->reply->status = (int)status;
    buffer_append(&transfer->reply->headers, data, size * count);
    return size * count;
}

static struct curl_slist *list_headers(const Client *client) {
    struct curl_slist *headers = NULL;
    if (client->token)
        headers = curl_slist_append(headers, text("Authorization: Bearer %s", client->token));
    for (int i = 0; i < COUNT_OF(client->headers) && client->headers[i]; i++)
        headers = curl_slist_append(headers, client->headers[i]);
    return headers;
}

static void configure(Transfer *transfer, const char *method, const char *url, const char *body) {
    CURL *handle = transfer->handle;
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(handle, CURLOPT_PROXY, "");
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, (long)REQUEST_TIMEOUT_S);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(handle, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer->headers);
    if (body)
        curl_easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, body);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer->reply);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, transfer->reply);
}

Reply *request_begin(Client client, const char *method, const char *path, const char *body) {
    require(path[0] == '/', "\"%s\" is not a path", path);
    open_library();
    Reply *reply = reply_new(text("%s %s as %s: %.300s", method, path,
                                  client.name ? client.name : "nobody", body ? body : ""));
    Transfer *transfer = malloc(sizeof *transfer);
    require(transfer, "out of memory");
    *transfer = (Transfer){reply, curl_easy_init(), list_headers(&client), in_flight};
    in_flight = transfer;
    configure(transfer, method, text("http://%s%s", client.server->address, path), body);
    require(curl_multi_add_handle(multi, transfer->handle) == CURLM_OK, "cannot send %s", path);
    return reply;
}

/* Returns whether a request has ended. */
static bool perform(void) {
    int remaining = 0;
    require(curl_multi_perform(multi, &remaining) == CURLM_OK, "libcurl has failed");
    bool ended = false;
    for (CURLMsg *message; (message = curl_multi_info_read(multi, &remaining)); ended = true) {
        char *reply = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &reply);
        CURLcode result = message->data.result;
        end_request((Reply *)reply, result == CURLE_OK ? NULL : curl_easy_strerror(result));
    }
    return ended;
}

void requests_advance(int longest_ms) {
    open_library();
    if (perform())
        return;
    curl_multi_poll(multi, NULL, 0, longest_ms, NULL);
    perform();
}

void requests_acknowledge(void) {
    requests_advance(0);
    fd_set reading = {0}, unused = {0};
    int last = -1, yes = 1;
    curl_multi_fdset(multi, &reading, &unused, &unused, &last);
    for (int connection = 0; connection <= last; connection++)
        if (FD_ISSET(connection, &reading))
            setsockopt(connection, IPPROTO_TCP, TCP_QUICKACK, &yes, sizeof yes);
}

Reply *request_await(Reply *reply) {
    while (!reply->done)
        requests_advance(LONGEST_POLL_MS);
    return reply;
}

Reply *request_await_text(Reply *reply, const char *part) {
    while (!strstr(reply->body.data, part)) {
        require(!reply->done, "\"%s\" never came in\n%s", part, reply_describe(reply));
        requests_advance(LONGEST_POLL_MS);
    }
    return reply;
}

void request_cancel(Reply *reply) {
    end_request(reply, "cancelled by the test");
}

Reply *request(Client client, const char *method, const char *path, const char *body) {
    return request_await(request_begin(client, method, path, body));
}

int requests_count_status(Reply *const replies[], int count, int status) {
    int matching = 0;
    for (int i = 0; i < count; i++)
        matching += request_await(replies[i])->status == status;
    return matching;
}

long server_metric(const Server *server, const char *name) {
    Reply *reply = expect_status(get(anonymous(server), "/metrics"), 200);
    const char *line = strstr(reply->body.data, quoted("\n%s ", name));
    require(line, "no %s in\n%s", name, reply_describe(reply));
    return strtol(strchr(line, ' '), NULL, 10);
}
