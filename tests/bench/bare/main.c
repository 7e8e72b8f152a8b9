/* The reference for a request's cost: libmicrohttpd answering a constant 1 KB, on loopback. */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BODY_SIZE = 1024, CONNECTION_MEMORY = 8192 };

static enum MHD_Result answer(void *response, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **seen) {
    (void)url, (void)method, (void)version, (void)upload, (void)upload_size;
    if (*seen)
        return MHD_queue_response(connection, MHD_HTTP_OK, response);
    *seen = response; /* answering in the first call would close the connection */
    return MHD_YES;
}

/* Its own epoll thread stalls at exactly 128 or 256 ready connections. */
static void serve(struct MHD_Daemon *daemon) {
    struct pollfd events = {MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                            POLLIN};
    do {
        MHD_UNSIGNED_LONG_LONG timeout_ms;
        if (MHD_get_timeout(daemon, &timeout_ms) != MHD_YES || timeout_ms > 0)
            poll(&events, 1, -1);
    } while (MHD_run(daemon) == MHD_YES);
}

int main(void) {
    static char body[BODY_SIZE];
    memset(body, 'x', sizeof body);
    signal(SIGPIPE, SIG_IGN);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof body, body, MHD_RESPMEM_PERSISTENT);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_ERROR_LOG, 0, NULL, NULL, answer, response, MHD_OPTION_SOCK_ADDR,
        &address, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY, MHD_OPTION_END);
    if (!daemon)
        return EXIT_FAILURE;
    printf("listening on http://127.0.0.1:%d\n",
           MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    serve(daemon);
    return EXIT_FAILURE;
}
