#include "server/features/webhooks/courier.h"

#include <curl/curl.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "common/now.h"
#include "server/base/thread.h"

#define SECRET_PREFIX "whsec_"

enum { KEY_SIZE = crypto_auth_hmacsha256_KEYBYTES, KEPT_CONNECTIONS = 32, LONGEST_ANSWER = 65536 };

/* From libcurl 8.20 on, all transfers share a pool of threads that look names up. With its default
 * of 20, a few names that hang would stall all others. A name may take two threads, for IPv4 and
 * IPv6, and keeps them after its transfer has timed out. Each is started only if needed. */
enum { RESOLVER_THREADS = 8 * COURIER_MAX_PARCELS };
/* CURLMOPT_RESOLVE_THREADS_MAX and CURLMOPT_QUICK_EXIT. They go by their numbers, which never
 * change, since the program may run with a later libcurl than it was built with. An earlier one
 * refuses both and needs neither: it gives each look-up a thread of its own. */
enum { RESOLVE_THREADS_MAX = CURLOPTTYPE_LONG + 20, MULTI_QUICK_EXIT = CURLOPTTYPE_LONG + 21 };

typedef struct Transfer {
    Parcel *parcel;
    CURL *handle;
    struct curl_slist *headers;
    char host[HOST_SIZE];
    bool was_refused;
    size_t answered;
    Task link;
    LIST_ENTRY(Transfer) under_way;
} Transfer;

static struct {
    bool is_on;
    Destinations destinations;
    pthread_t thread;
    CURLM *multi;
    LIST_HEAD(, Transfer) transfers;
    atomic_int load;
    pthread_mutex_t lock; /* of the rest */
    TaskQueue arrived;
    bool stopping;
} courier = {.lock = PTHREAD_MUTEX_INITIALIZER};

void courier_new_secret(char secret[WEBHOOK_SECRET_SIZE]) {
    unsigned char key[KEY_SIZE];
    randombytes_buf(key, sizeof key);
    sodium_bin2base64(stpcpy(secret, SECRET_PREFIX), WEBHOOK_SECRET_SIZE - strlen(SECRET_PREFIX),
                      key, sizeof key, sodium_base64_VARIANT_ORIGINAL);
}

static void add_header(Transfer *transfer, const char *start, const char *rest) {
    char line[128];
    snprintf(line, sizeof line, "%s%s", start, rest);
    transfer->headers = curl_slist_append(transfer->headers, line);
}

static void sign(Transfer *transfer) {
    const Message *message = &transfer->parcel->message;
    const char *secret = transfer->parcel->webhook.secret + strlen(SECRET_PREFIX);
    unsigned char key[KEY_SIZE] = {0}, mac[crypto_auth_hmacsha256_BYTES];
    char seconds[24], signature[64];
    sodium_base642bin(key, sizeof key, secret, strlen(secret), NULL, NULL, NULL,
                      sodium_base64_VARIANT_ORIGINAL);
    snprintf(seconds, sizeof seconds, "%lld", (long long)(now_wall_ms() / 1000));
    Buffer content = {0};
    buffer_format(&content, "%s.%s.%s", message->id, seconds, message->body);
    crypto_auth_hmacsha256(mac, (const unsigned char *)content.data, content.size, key);
    buffer_free(&content);
    add_header(transfer, "webhook-id: ", message->id);
    add_header(transfer, "webhook-timestamp: ", seconds);
    add_header(transfer, "webhook-signature: v1,",
               sodium_bin2base64(signature, sizeof signature, mac, sizeof mac,
                                 sodium_base64_VARIANT_ORIGINAL));
}

/* The address that is checked is the very one that libcurl connects to, so no later answer of a
 * name server can change it. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *peer) {
    Transfer *transfer = context;
    transfer->was_refused =
        purpose != CURLSOCKTYPE_IPCXN || (peer->family != AF_INET && peer->family != AF_INET6) ||
        !destinations_allow(&courier.destinations, transfer->host, address_of_socket(&peer->addr));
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
    curl_slist_free_all(transfer->headers);
    courier.load--;
    free(transfer);
    parcel->done(parcel, is_tried);
}

static void begin(Transfer *transfer) {
    Parcel *parcel = transfer->parcel;
    CURL *handle = transfer->handle = curl_easy_init();
    if (!handle || !destinations_check_url(&courier.destinations, parcel->webhook.url,
                                           transfer->host, &(Problem){0})) {
        snprintf(parcel->failure, sizeof parcel->failure, "its address is not allowed");
        end(transfer, handle);
        return;
    }
    add_header(transfer, "Content-Type: ", "application/json");
    add_header(transfer, "Expect:", "");
    sign(transfer);
    curl_easy_setopt(handle, CURLOPT_URL, parcel->webhook.url);
    curl_easy_setopt(handle, CURLOPT_PROXY, ""); /* not the environment's either */
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Morpion");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, parcel->message.body);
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
    LIST_INSERT_HEAD(&courier.transfers, transfer, under_way);
    curl_multi_add_handle(courier.multi, handle);
}

static void take_back(Transfer *transfer, bool is_tried) {
    LIST_REMOVE(transfer, under_way);
    curl_multi_remove_handle(courier.multi, transfer->handle);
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

static void *run(void *unused) {
    (void)unused;
    for (;;) {
        pthread_mutex_lock(&courier.lock);
        TaskQueue arrived = courier.arrived;
        bool stopping = courier.stopping;
        courier.arrived = (TaskQueue){0};
        pthread_mutex_unlock(&courier.lock);
        for (Task *task; (task = task_queue_pop(&arrived));)
            begin(CONTAINER_OF(task, Transfer, link));
        if (stopping)
            break;
        curl_multi_perform(courier.multi, &(int){0});
        for (CURLMsg *news; (news = curl_multi_info_read(courier.multi, &(int){0}));)
            judge(news->easy_handle, news->data.result);
        curl_multi_poll(courier.multi, NULL, 0, COURIER_TIMEOUT_MS, NULL);
    }
    for (Transfer *transfer = LIST_FIRST(&courier.transfers), *next; transfer; transfer = next) {
        next = LIST_NEXT(transfer, under_way);
        take_back(transfer, false);
    }
    return NULL;
}

bool courier_is_on(void) {
    return courier.is_on;
}

void courier_start(const Destinations *destinations) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    courier.destinations = *destinations;
    courier.multi = curl_multi_init();
    curl_multi_setopt(courier.multi, CURLMOPT_MAXCONNECTS, (long)KEPT_CONNECTIONS);
    curl_multi_setopt(courier.multi, (CURLMoption)RESOLVE_THREADS_MAX, (long)RESOLVER_THREADS);
    /* Or stopping would wait for the name server. */
    curl_multi_setopt(courier.multi, (CURLMoption)MULTI_QUICK_EXIT, 1L);
    thread_start(&courier.thread, "courier", run, NULL);
    courier.is_on = true;
}

void courier_stop(void) {
    if (!courier.is_on)
        return;
    pthread_mutex_lock(&courier.lock);
    courier.stopping = true;
    pthread_mutex_unlock(&courier.lock);
    curl_multi_wakeup(courier.multi);
    pthread_join(courier.thread, NULL);
}

void courier_free(void) {
    if (courier.is_on)
        curl_multi_cleanup(courier.multi);
}

const Destinations *courier_destinations(void) {
    return &courier.destinations;
}

int courier_load(void) {
    return courier.load;
}

void courier_send(Parcel *parcel) {
    Transfer *transfer = memory_new(sizeof *transfer);
    *transfer = (Transfer){parcel};
    courier.load++;
    pthread_mutex_lock(&courier.lock);
    bool is_taken = !courier.stopping;
    if (is_taken)
        task_queue_push(&courier.arrived, &transfer->link);
    pthread_mutex_unlock(&courier.lock);
    if (is_taken)
        curl_multi_wakeup(courier.multi);
    else
        end(transfer, false);
}
