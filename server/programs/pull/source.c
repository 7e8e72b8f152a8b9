#include "server/programs/pull/source.h"

#include <inttypes.h>
#include <poll.h>
#include <strings.h>
#include <sys/param.h>

#include "common/now.h"
#include "server/programs/halt.h"
#include "server/programs/pull/progress.h"

enum {
    LONGEST_LINE = 1 << 20,
    STALLS_IN_PATIENCE = 4, /* so a stalled connection is tried again before patience runs out */
    FIRST_PAUSE_MS = 50,
    MOST_DOUBLINGS = 6,
    NOT_GIVEN = -1,
};

/* The value, if the line is that header. */
static const char *header_value(const char *line, const char *name) {
    if (strncasecmp(line, name, strlen(name)) != 0)
        return NULL;
    return line + strlen(name) + strspn(line + strlen(name), " \t");
}

static size_t receive_header(char *bytes, size_t one, size_t size, void *context) {
    ExportHead *head = &((Source *)context)->head;
    char line[256];
    snprintf(line, sizeof line, "%.*s", (int)(one * size), bytes);
    const char *site = header_value(line, "Morpion-Site:");
    const char *restored_after = header_value(line, "Morpion-Restored-After:");
    const char *last_change = header_value(line, "Morpion-Last-Change:");
    const char *changes = header_value(line, "Morpion-Changes:");
    if (site)
        snprintf(head->site, sizeof head->site, "%.*s", (int)strcspn(site, " \t\r\n"), site);
    if (restored_after)
        head->restored_after = strtoll(restored_after, NULL, 10);
    if (last_change)
        head->last_change = strtoll(last_change, NULL, 10);
    if (changes)
        head->changes = strtoll(changes, NULL, 10);
    return size;
}

static bool begin_export(Source *source) {
    const ExportHead *head = &source->head;
    source->has_begun = true;
    if (!*head->site || head->restored_after < 0 || head->last_change < 0)
        return progress_say("the answer lacks an export's Morpion- headers. Is --server a Morpion "
                            "server's address, and does its proxy pass them on?");
    return source->reader->begin(source->reader->context, head);
}

static bool take_line(Source *source, const char *line, size_t size) {
    Record record;
    if (!record_read(line, size, &record) || record.change <= source->change)
        return progress_say("after change %" PRId64 ", the server sent a line that is not the next "
                            "record of an export",
                            source->change);
    source->change = record.change;
    source->failures = 0;
    return source->reader->take(source->reader->context, &record);
}

/* Leaves the beginning of a line in `received`. */
static bool take_lines(Source *source) {
    Buffer *received = &source->received;
    char *line = received->data, *limit = line + received->size;
    for (char *end; (end = memchr(line, '\n', (size_t)(limit - line))); line = end + 1) {
        *end = '\0';
        if (!take_line(source, line, (size_t)(end - line)))
            return false;
    }
    received->size = (size_t)(limit - line);
    memmove(received->data, line, received->size + 1);
    return true;
}

static size_t receive(char *bytes, size_t one, size_t size, void *context) {
    Source *source = context;
    buffer_add(&source->received, bytes, one * size);
    if (source->reader && remote_status(&source->remote) == 200)
        source->is_stopped = !((source->has_begun || begin_export(source)) && take_lines(source));
    return source->is_stopped || halt_is_set() || source->received.size > LONGEST_LINE ? 0 : size;
}

void source_open(Source *source, const char *server, const char *token, int patience_s) {
    *source = (Source){.patience_s = patience_s, .has_token = token};
    remote_open(&source->remote, server, token, "morpion-pull",
                MAX(patience_s / STALLS_IN_PATIENCE, 1));
    CURL *easy = source->remote.easy;
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, source);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, source);
}

void source_close(Source *source) {
    remote_close(&source->remote);
    buffer_free(&source->received);
}

/* Returns the body, if it is JSON and went to no reader. */
static json_t *request(Source *source, const char *path, const ExportReader *reader) {
    source->reader = reader;
    source->head = (ExportHead){.restored_after = NOT_GIVEN, .last_change = NOT_GIVEN};
    source->has_begun = source->is_stopped = false;
    source->received.size = 0;
    CURLcode result = remote_request(&source->remote, path, halt_event());
    source->status = result == CURLE_OK ? remote_status(&source->remote) : 0;
    source->is_reached |= result != CURLE_COULDNT_CONNECT && result != CURLE_COULDNT_RESOLVE_HOST &&
                          result != CURLE_URL_MALFORMAT && result != CURLE_SSL_CONNECT_ERROR &&
                          result != CURLE_PEER_FAILED_VERIFICATION;
    if (!source->status || (reader && source->status == 200))
        return NULL;
    json_t *body = json_loadb(source->received.data, source->received.size, 0, NULL);
    remote_note_answer(&source->remote, body);
    return body;
}

ExportEnd source_export(Source *source, const char *filters, int64_t after,
                        const ExportReader *reader) {
    Buffer path = {0};
    buffer_format(&path, "/v1/export?changed_after=%" PRId64 "%s%s", after, *filters ? "&" : "",
                  filters);
    source->change = after;
    json_decref(request(source, path.data, reader));
    buffer_free(&path);
    if (source->is_stopped)
        return EXPORT_STOPPED;
    if (source->status != 200)
        return EXPORT_FAILED;
    if (!source->has_begun && !begin_export(source)) /* it had no body */
        return EXPORT_STOPPED;
    if (!source->received.size)
        return EXPORT_WHOLE;
    source->status = 0; /* it ends in the middle of a line */
    return EXPORT_FAILED;
}

bool source_await_retry(Source *source) {
    const char *trouble = source->remote.trouble;
    if (halt_is_set())
        return false;
    if (!source->is_reached) /* more likely a wrong address than a passing fault */
        return progress_say("cannot reach the server: %s", trouble);
    if (source->status == 401 && !source->has_token)
        return progress_say("this site is for members: give --token, or set MORPION_TOKEN");
    if (!remote_may_retry(source->status))
        return progress_say("the server refuses: %s", trouble);
    int64_t now_ms = now_steady_ms();
    if (!source->failures)
        source->first_failure_ms = now_ms;
    int64_t left_ms = source->first_failure_ms + 1000L * source->patience_s - now_ms;
    int asked_ms = remote_retry_after_ms(&source->remote);
    if (left_ms <= asked_ms)
        return progress_say("giving up: %s. The next pull goes on from here", trouble);
    if (!source->failures)
        progress_say("%s; trying again", trouble);
    int pause_ms = FIRST_PAUSE_MS << MIN(source->failures, MOST_DOUBLINGS);
    source->failures++;
    poll(&(struct pollfd){halt_event(), POLLIN}, 1, MAX(asked_ms, (int)MIN(pause_ms, left_ms)));
    return !halt_is_set();
}

bool source_look_up(Source *source, const char *folder, const char *name, json_t **found) {
    char *escaped = curl_easy_escape(source->remote.easy, name, 0);
    Buffer path = {0};
    buffer_format(&path, "%s%s", folder, escaped);
    curl_free(escaped);
    bool is_answered;
    do {
        json_t *body = request(source, path.data, NULL);
        *found = source->status == 200 ? json_incref(body) : NULL;
        json_decref(body);
        is_answered = *found || source->status == 404;
    } while (!is_answered && source_await_retry(source));
    buffer_free(&path);
    source->failures = 0;
    return is_answered;
}
