#include "server/programs/remote.h"

#include <fnmatch.h>
#include <sys/param.h>

#include "api/fields.h"
#include "common/buffer.h"
#include "server/base/address.h"

enum { CONNECT_TIMEOUT_S = 5, LONGEST_RETRY_AFTER_S = 60 };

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

void remote_open(Remote *remote, const char *server, const char *token, const char *agent,
                 long silence_s) {
    *remote = (Remote){server, curl_multi_init(), curl_easy_init()};
    CURL *easy = remote->easy;
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* or stopping waits for the name server */
#endif
    /* The environment's proxy would get the token, and take the address for its own machine. */
    if (url_is_loopback(server))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, agent);
    if (token) {
        curl_easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(easy, CURLOPT_XOAUTH2_BEARER, token);
    }
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, silence_s);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, remote->trouble);
}

void remote_close(Remote *remote) {
    curl_easy_cleanup(remote->easy);
    curl_multi_cleanup(remote->multi);
}

static CURLcode transfer(Remote *remote, int stop) {
    struct curl_waitfd stopped = {stop, CURL_WAIT_POLLIN};
    if (curl_multi_add_handle(remote->multi, remote->easy) != CURLM_OK)
        return CURLE_FAILED_INIT;
    for (int running; !stopped.revents && !curl_multi_perform(remote->multi, &running) && running;)
        curl_multi_poll(remote->multi, &stopped, stop < 0 ? 0 : 1, 1000, NULL);
    int others;
    const CURLMsg *done = curl_multi_info_read(remote->multi, &others);
    CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(remote->multi, remote->easy);
    return result;
}

CURLcode remote_request(Remote *remote, const char *path, int stop) {
    Buffer url = {0};
    buffer_format(&url, "%s%s", remote->server, path);
    curl_easy_setopt(remote->easy, CURLOPT_URL, url.data);
    buffer_free(&url);
    remote->trouble[0] = '\0';
    CURLcode result = transfer(remote, stop);
    if (!remote->trouble[0])
        snprintf(remote->trouble, sizeof remote->trouble, "%s",
                 result ? curl_easy_strerror(result) : "the server ended the stream");
    return result;
}

long remote_status(const Remote *remote) {
    long status = 0;
    curl_easy_getinfo(remote->easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

void remote_note_answer(Remote *remote, const json_t *body) {
    const char *detail = field_text(body, "detail");
    snprintf(remote->trouble, sizeof remote->trouble, "%s (HTTP %ld)",
             detail ? detail : "not an answer of Morpion's", remote_status(remote));
}

bool remote_may_retry(long status) {
    return !status || status == 408 || status == 429 || status >= 500;
}

int remote_retry_after_ms(const Remote *remote) {
    curl_off_t asked_s = 0;
    curl_easy_getinfo(remote->easy, CURLINFO_RETRY_AFTER, &asked_s);
    return asked_s > 0 ? 1000 * (int)MIN(asked_s, LONGEST_RETRY_AFTER_S) : 0;
}
