#include "server/http/acceptor.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/now.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/http/connection.h"

enum { PAUSE_MS = 20, COMPLAINT_PERIOD_MS = 60 * 1000 };

struct Acceptor {
    const HttpConfig *config;
    HttpLoop *const *loops;
    int listen_fd;
    int spare_fd; /* given up to refuse a client when there is no other descriptor */
    int64_t next_complaint_ms;
    pthread_t thread;
    atomic_bool stopping;
};

static int accept_client(const Acceptor *acceptor, SocketAddress *peer) {
    socklen_t size = sizeof *peer;
    return accept4(acceptor->listen_fd, &peer->any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

/* Only this thread raises the counts, so the limit cannot be passed. */
static void deal(const Acceptor *acceptor, int fd, const SocketAddress *peer) {
    HttpLoop *emptiest = acceptor->loops[0];
    int total = 0;
    for (int i = 0; i < acceptor->config->loop_count; i++) {
        HttpLoop *loop = acceptor->loops[i];
        total += loop->connection_count;
        if (loop->connection_count < emptiest->connection_count)
            emptiest = loop;
    }
    if (total < acceptor->config->max_connections)
        connection_admit(emptiest, fd, peer);
    else
        connection_refuse(emptiest, fd);
}

static void complain(Acceptor *acceptor, int reason) {
    int64_t now_ms = now_steady_ms();
    if (now_ms < acceptor->next_complaint_ms)
        return;
    acceptor->next_complaint_ms = now_ms + COMPLAINT_PERIOD_MS;
    log_line("cannot accept connections: %s", strerror(reason));
}

/* It cannot linger, since the descriptor is needed for the next client. */
static bool refuse_with_spare(Acceptor *acceptor) {
    if (acceptor->spare_fd < 0)
        return false;
    close(acceptor->spare_fd);
    acceptor->spare_fd = -1;
    SocketAddress peer;
    int fd = accept_client(acceptor, &peer);
    if (fd < 0)
        return false;
    socket_send_last_words(fd, acceptor->config->overloaded_answer);
    shutdown(fd, SHUT_WR);
    close(fd);
    return true;
}

static void accept_next(Acceptor *acceptor) {
    SocketAddress peer;
    int fd = accept_client(acceptor, &peer);
    int reason = errno;
    if (fd >= 0) {
        deal(acceptor, fd, &peer);
    } else if (reason == EMFILE || reason == ENFILE || reason == ENOBUFS || reason == ENOMEM) {
        complain(acceptor, reason);
        if (!refuse_with_spare(acceptor))
            poll(NULL, 0, PAUSE_MS); /* the client is still queued, so trying at once would spin */
    }
}

static void *run(void *argument) {
    Acceptor *acceptor = argument;
    struct pollfd listener = {.fd = acceptor->listen_fd, .events = POLLIN};
    while (poll(&listener, 1, -1), !acceptor->stopping) {
        accept_next(acceptor);
        if (acceptor->spare_fd < 0)
            acceptor->spare_fd = eventfd(0, EFD_CLOEXEC);
    }
    return NULL;
}

static void acceptor_free(Acceptor *acceptor) {
    if (acceptor->spare_fd >= 0)
        close(acceptor->spare_fd);
    free(acceptor);
}

Acceptor *acceptor_start(int listen_fd, HttpLoop *const *loops, const HttpConfig *config) {
    Acceptor *acceptor = memory_new(sizeof *acceptor);
    acceptor->config = config;
    acceptor->loops = loops;
    acceptor->listen_fd = listen_fd;
    acceptor->spare_fd = eventfd(0, EFD_CLOEXEC);
    if (thread_try_start(&acceptor->thread, "http-accept", run, acceptor))
        return acceptor;
    acceptor_free(acceptor);
    return NULL;
}

void acceptor_stop(Acceptor *acceptor) {
    acceptor->stopping = true;
    shutdown(acceptor->listen_fd, SHUT_RDWR); /* ends the poll */
    pthread_join(acceptor->thread, NULL);
    acceptor_free(acceptor);
}
