#include "server/courier/courier.h"

#include <curl/curl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "common/memory.h"
#include "server/base/task.h"
#include "server/base/thread.h"

enum { KEPT_CONNECTIONS = 32, LONGEST_ANSWER = 65536 };

/* From libcurl 8.20 on, all transfers share a pool of threads that look names up. With its default
 * of 20, a few names that hang would stall all others. A name may take two threads, for IPv4 and
 * IPv6, and keeps them after its transfer has timed out. Each is started only if needed. */
enum { RESOLVER_THREADS = 8 * COURIER_MAX_PARCELS };
/* CURLMOPT_RESOLVE_THREADS_MAX and CURLMOPT_QUICK_EXIT. They go by their numbers, which never
 * change, since the program may run with a later libcurl than it was built with. An earlier one
 * refuses both and needs neither: it gives each look-up a thread of its own. */
enum { RESOLVE_THREADS_MAX = CURLOPTTYPE_LONG + 20, MULTI_QUICK_EXIT = CURLOPTTYPE_LONG + 21 };

typedef struct Transfer {
    Courier *courier;
    Parcel *parcel;
    CURL *handle;
    char host[HOST_SIZE];
    bool was_refused;
    size_t answered;
    Task link;
    LIST_ENTRY(Transfer) under_way;
} Transfer;

struct Courier {
    const Destinations *destinations;
    pthread_t thread;
    CURLM *multi;
    LIST_HEAD(, Transfer) transfers;
    atomic_int load;
    pthread_mutex_t lock; /* of the rest */
    TaskQueue arrived;
    bool stopping;
};

void parcel_add_header(Parcel *parcel, const char *name, const char *value) {
    Buffer line = {0};
    buffer_format(&line, "%s: %s", name, value);
    parcel->headers = curl_slist_append(parcel->headers, line.data);
    buffer_free(&line);
}

/* The address that is checked is the very one that libcurl connects to, so no later answer of a
 * name server can change it. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *peer) {
    Transfer *transfer = context;
    transfer->was_refused = purpose != CURLSOCKTYPE_IPCXN ||
                            (peer->family != AF_INET && peer->family != AF_INET6) ||
                            !destinations_allow(transfer->courier->destinations, transfer->host,
                                                address_of_socket(&peer->addr));
    return transfer->was_refused
               ? CURL_SOCKET_BAD
               : socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
}

static size_t discard(const char *bytes, size_t size, size_t count, void *context) {
    (void)bytes;
    return (((Transfer *)context)->answered += size * count) < LONGEST_ANSWER ? size * count : 0;
}

static void end(Transfer *transfer, bool is_tried) {
    Parcel *parcel = transfer->parcel;
    curl_easy_cleanup(transfer->handle);
    curl_slist_free_all(parcel->headers);
    buffer_free(&parcel->body);
    transfer->courier->load--;
    free(transfer);
    parcel->done(parcel, is_tried);
}

static void begin(Transfer *transfer) {
    Parcel *parcel = transfer->parcel;
    CURL *handle = transfer->handle = curl_easy_init();
    bool is_allowed = destinations_check_url(transfer->courier->destinations, parcel->url,
                                             transfer->host) == URL_MAY_PASS;
    if (!handle || !is_allowed || !parcel->pack(parcel)) {
        snprintf(parcel->failure, sizeof parcel->failure, "%s",
                 is_allowed ? "its message could not be made" : "its address is not allowed");
        end(transfer, handle);
        return;
    }
    parcel->headers = curl_slist_append(parcel->headers, "Expect:");
    curl_easy_setopt(handle, CURLOPT_URL, parcel->url);
    curl_easy_setopt(handle, CURLOPT_PROXY, ""); /* not the environment's either */
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Morpion");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, parcel->headers);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, parcel->body.data);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE, (long)parcel->body.size);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)COURIER_TIMEOUT_MS);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L); /* or a timeout waits for the name server */
#endif
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, transfer);
    LIST_INSERT_HEAD(&transfer->courier->transfers, transfer, under_way);
    curl_multi_add_handle(transfer->courier->multi, handle);
}

static void take_back(Transfer *transfer, bool is_tried) {
    LIST_REMOVE(transfer, under_way);
    curl_multi_remove_handle(transfer->courier->multi, transfer->handle);
    end(transfer, is_tried);
}

static void judge(CURL *handle, CURLcode result) {
    Transfer *transfer;
    curl_easy_getinfo(handle, CURLINFO_PRIVATE, (char **)&transfer);
    Parcel *parcel = transfer->parcel;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &parcel->status);
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &retry_after_s);
    parcel->retry_after_s = retry_after_s;
    if (!parcel->status)
        snprintf(parcel->failure, sizeof parcel->failure, "%s",
                 transfer->was_refused ? "its address is not allowed" : curl_easy_strerror(result));
    else if (parcel->status / 100 != 2)
        snprintf(parcel->failure, sizeof parcel->failure, "it answered %ld", parcel->status);
    take_back(transfer, true);
}

static void *run(void *context) {
    Courier *courier = context;
    for (;;) {
        pthread_mutex_lock(&courier->lock);
        TaskQueue arrived = courier->arrived;
        bool stopping = courier->stopping;
        courier->arrived = (TaskQueue){0};
        pthread_mutex_unlock(&courier->lock);
        for (Task *task; (task = task_queue_pop(&arrived));)
            begin(CONTAINER_OF(task, Transfer, link));
        if (stopping)
            break;
        curl_multi_perform(courier->multi, &(int){0});
        for (CURLMsg *news; (news = curl_multi_info_read(courier->multi, &(int){0}));)
            judge(news->easy_handle, news->data.result);
        curl_multi_poll(courier->multi, NULL, 0, COURIER_TIMEOUT_MS, NULL);
    }
    for (Transfer *transfer = LIST_FIRST(&courier->transfers), *next; transfer; transfer = next) {
        next = LIST_NEXT(transfer, under_way);
        take_back(transfer, false);
    }
    return NULL;
}

Courier *courier_start(const char *name, const Destinations *destinations) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Courier *courier = memory_new(sizeof *courier);
    *courier =
        (Courier){destinations, .multi = curl_multi_init(), .lock = PTHREAD_MUTEX_INITIALIZER};
    curl_multi_setopt(courier->multi, CURLMOPT_MAXCONNECTS, (long)KEPT_CONNECTIONS);
    curl_multi_setopt(courier->multi, (CURLMoption)RESOLVE_THREADS_MAX, (long)RESOLVER_THREADS);
    /* Or stopping would wait for the name server. */
    curl_multi_setopt(courier->multi, (CURLMoption)MULTI_QUICK_EXIT, 1L);
    thread_start(&courier->thread, name, run, courier);
    return courier;
}

void courier_stop(Courier *courier) {
    if (!courier)
        return;
    pthread_mutex_lock(&courier->lock);
    courier->stopping = true;
    pthread_mutex_unlock(&courier->lock);
    curl_multi_wakeup(courier->multi);
    pthread_join(courier->thread, NULL);
}

void courier_free(Courier *courier) {
    if (!courier)
        return;
    curl_multi_cleanup(courier->multi);
    pthread_mutex_destroy(&courier->lock);
    free(courier);
}

bool courier_has_room(const Courier *courier, ReceiverHealth health) {
    return courier->load < (int)health * COURIER_MAX_PARCELS / RECEIVER_WELL;
}

void courier_send(Courier *courier, Parcel *parcel) {
    Transfer *transfer = memory_new(sizeof *transfer);
    *transfer = (Transfer){courier, parcel};
    courier->load++;
    pthread_mutex_lock(&courier->lock);
    bool is_taken = !courier->stopping;
    if (is_taken)
        task_queue_push(&courier->arrived, &transfer->link);
    pthread_mutex_unlock(&courier->lock);
    if (is_taken)
        curl_multi_wakeup(courier->multi);
    else
        end(transfer, false);
}
