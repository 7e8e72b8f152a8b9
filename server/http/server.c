/* Starts and stops the transport's threads. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/http/acceptor.h"
#include "server/http/loop.h"
#include "server/http/socket.h"

struct HttpServer {
    HttpConfig config;
    char *overloaded_answer, *oversized_answer;
    char address[SOCKET_ADDRESS_TEXT_SIZE];
    int listen_fd;
    Acceptor *acceptor;
    int started_count;
    HttpLoop *loops[];
};

static HttpServer *server_new(const HttpConfig *config, int listen_fd) {
    int loop_count = config->loop_count > 0 ? config->loop_count : 1;
    HttpServer *server = memory_new(sizeof *server + (size_t)loop_count * sizeof(HttpLoop *));
    server->overloaded_answer = memory_copy_text(config->overloaded_answer);
    server->oversized_answer = memory_copy_text(config->oversized_answer);
    server->config = *config;
    server->config.loop_count = loop_count;
    server->config.overloaded_answer = server->overloaded_answer;
    server->config.oversized_answer = server->oversized_answer;
    server->listen_fd = listen_fd;
    socket_format_address(listen_fd, server->address);
    return server;
}

static bool start_threads(HttpServer *server) {
    for (; server->started_count < server->config.loop_count; server->started_count++) {
        server->loops[server->started_count] = loop_start(&server->config, server->started_count);
        if (!server->loops[server->started_count])
            return false;
    }
    server->acceptor = acceptor_start(server->listen_fd, server->loops, &server->config);
    return server->acceptor != NULL;
}

HttpServer *http_server_start(const HttpConfig *config, char *error, size_t error_size) {
    int listen_fd = socket_listen(config->listen, error, error_size);
    if (listen_fd < 0)
        return NULL;
    HttpServer *server = server_new(config, listen_fd);
    if (start_threads(server))
        return server;
    (void)snprintf(error, error_size, "cannot start serving: %s", strerror(errno));
    http_server_stop(server);
    return NULL;
}

const char *http_server_address(const HttpServer *server) {
    return server->address;
}

int http_server_connection_count(const HttpServer *server) {
    int count = 0;
    for (int i = 0; i < server->started_count; i++)
        count += server->loops[i]->connection_count;
    return count;
}

void http_server_stop(HttpServer *server) {
    if (server->acceptor)
        acceptor_stop(server->acceptor);
    close(server->listen_fd);
    for (int i = 0; i < server->started_count; i++)
        loop_ask_stop(server->loops[i]);
    for (int i = 0; i < server->started_count; i++)
        loop_join(server->loops[i]);
    for (int i = 0; i < server->started_count; i++) /* only now: any loop may read the counts */
        loop_free(server->loops[i]);
    free(server->overloaded_answer);
    free(server->oversized_answer);
    free(server);
}
