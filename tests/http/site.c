#include "tests/http/site.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "common/memory.h"

Site site;

typedef struct Visit Visit;
struct Visit {
    LIST_ENTRY(Visit) link;
    HttpExchange *exchange;
    HttpLoop *loop;
    bool is_stream;
    int left; /* ticks or numbers to send */
    ssize_t ending;
};

typedef struct {
    Task task;
    HttpExchange *exchange;
    HttpLoop *loop;
} Errand;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, Visit) waiting;

void site_answer(HttpExchange *exchange, int status, const char *text) {
    http_answer(exchange, &(HttpHead){.status = status}, memory_copy_text(text), strlen(text),
                HTTP_BODY_OWNED);
}

static void echo(HttpExchange *exchange) {
    const HttpRequest *request = http_request(exchange);
    char text[2 * SITE_MAX_BODY_SIZE];
    (void)snprintf(text, sizeof text, "%s|%s|%s|%s", request->method, request->path, request->query,
                   request->body);
    int fault_status = request->fault == HTTP_FAULT_BODY_TOO_LARGE ? 413 : 400;
    site_answer(exchange, request->fault ? fault_status : 200, text);
}

static void post(HttpLoop *loop, HttpExchange *exchange, void (*run)(Task *)) {
    Errand *errand = memory_new(sizeof *errand);
    *errand = (Errand){.task.run = run, .exchange = exchange, .loop = loop};
    http_loop_post(loop, &errand->task);
}

static void echo_later(Task *task) {
    Errand *errand = CONTAINER_OF(task, Errand, task);
    echo(errand->exchange);
    free(errand);
}

static Visit *visit_begin(HttpExchange *exchange) {
    Visit *visit = memory_new(sizeof *visit);
    visit->exchange = exchange;
    visit->loop = http_loop_of(exchange);
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&waiting, visit, link);
    pthread_mutex_unlock(&lock);
    site.waiting_count++;
    return visit;
}

static void visit_forget(Visit *visit) {
    LIST_REMOVE(visit, link);
    site.waiting_count--;
    free(visit);
}

static void visit_end(Visit *visit) {
    pthread_mutex_lock(&lock);
    visit_forget(visit);
    pthread_mutex_unlock(&lock);
}

static void release_one(Visit *visit) {
    if (visit->is_stream) {
        visit->left++;
        http_stream_wake(visit->exchange);
    } else {
        echo(visit->exchange);
        visit_forget(visit);
    }
}

static void release_loop(Task *task) {
    Errand *errand = CONTAINER_OF(task, Errand, task);
    pthread_mutex_lock(&lock);
    for (Visit *visit = LIST_FIRST(&waiting), *next; visit; visit = next) {
        next = LIST_NEXT(visit, link);
        if (visit->loop == errand->loop)
            release_one(visit);
    }
    pthread_mutex_unlock(&lock);
    free(errand);
}

void site_release(void) {
    HttpLoop *posted[8];
    int count = 0;
    Visit *visit;
    pthread_mutex_lock(&lock);
    LIST_FOREACH(visit, &waiting, link) {
        int i = 0;
        while (i < count && posted[i] != visit->loop)
            i++;
        if (i == count)
            post(posted[count++] = visit->loop, NULL, release_loop);
    }
    pthread_mutex_unlock(&lock);
}

static void interrupt(void *context) {
    Visit *visit = context;
    site_answer(visit->exchange, 503, "interrupted");
    visit_end(visit);
    site.interrupted_count++;
}

static ssize_t pull_ticks(void *context, char *into, size_t room) {
    Visit *visit = context;
    if (!visit->left)
        return HTTP_STREAM_WAIT;
    visit->left--;
    return snprintf(into, room, "tick");
}

static ssize_t pull_numbers(void *context, char *into, size_t room) {
    Visit *visit = context;
    return visit->left ? snprintf(into, room, "%d", visit->left--) : visit->ending;
}

static ssize_t pull_flood(void *context, char *into, size_t room) {
    (void)context;
    memset(into, 'x', room);
    return (ssize_t)room;
}

static void note_closed(void *context) {
    visit_end(context);
    site.closed_count++;
}

static const struct {
    const char *path;
    ssize_t (*pull)(void *context, char *into, size_t room);
    bool endless;
    int left;
    ssize_t ending;
} streams[] = {
    {"/events", pull_ticks, true},
    {"/export", pull_ticks, false},
    {"/flood", pull_flood, true},
    {"/count", pull_numbers, false, 3, HTTP_STREAM_END},
    {"/fail", pull_numbers, false, 1, HTTP_STREAM_FAIL},
};

static bool try_stream(HttpExchange *exchange, const char *path) {
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        if (strcmp(path, streams[i].path) != 0)
            continue;
        Visit *visit = visit_begin(exchange);
        visit->is_stream = true;
        visit->left = streams[i].left;
        visit->ending = streams[i].ending;
        HttpStream stream = {streams[i].pull, note_closed, visit, 8192, streams[i].endless};
        HttpHeader type = {"Content-Type", "text/event-stream"};
        http_answer_stream(exchange, &(HttpHead){200, &type, 1}, &stream);
        return true;
    }
    return false;
}

static void handle(void *context, HttpExchange *exchange) {
    (void)context;
    const char *path = http_request(exchange)->path;
    site.handled_count++;
    if (strcmp(http_request(exchange)->query, "soon") == 0)
        http_expect_answer_soon(exchange);
    if (strcmp(path, "/later") == 0)
        post(http_loop_of(exchange), exchange, echo_later);
    else if (strcmp(path, "/park") == 0)
        visit_begin(exchange);
    else if (strcmp(path, "/poll") == 0)
        http_on_interrupt(exchange, interrupt, visit_begin(exchange));
    else if (strcmp(path, "/big") == 0)
        http_answer(exchange, &(HttpHead){.status = 200}, memory_new(SITE_BIG_SIZE), SITE_BIG_SIZE,
                    HTTP_BODY_OWNED);
    else if (strcmp(path, "/custom") == 0)
        site.custom(exchange);
    else if (!try_stream(exchange, path))
        echo(exchange);
}

void site_limit_time(void) {
    alarm(120);
}

static int or_else(int value, int fallback) {
    return value ? value : fallback;
}

HttpConfig site_complete_config(HttpConfig config) {
    config.listen = config.listen ? config.listen : "127.0.0.1:0";
    config.loop_count = or_else(config.loop_count, 2);
    config.max_connections = or_else(config.max_connections, 10000);
    config.max_body_size = SITE_MAX_BODY_SIZE;
    config.idle_timeout_ms = or_else(config.idle_timeout_ms, 10 * PATIENCE_MS);
    config.request_timeout_ms = or_else(config.request_timeout_ms, 10 * PATIENCE_MS);
    config.overloaded_answer = "HTTP/1.1 503 Busy\r\nContent-Length: 4\r\n\r\nbusy";
    config.oversized_answer =
        "HTTP/1.1 431 Large\r\nConnection: close\r\nContent-Length: 5\r\n\r\nlarge";
    config.handle = handle;
    return config;
}

void site_start(HttpConfig config) {
    char error[200] = "";
    config = site_complete_config(config);
    site.server = http_server_start(&config, error, sizeof error);
    cr_assert_not_null(site.server, "%s", error);
}

void site_stop(void) {
    if (site.server)
        http_server_stop(site.server);
    site.server = NULL;
}

int site_connect(void) {
    return client_connect(http_server_address(site.server));
}

int site_get(const char *target) {
    int fd = site_connect();
    client_get(fd, target);
    return fd;
}
