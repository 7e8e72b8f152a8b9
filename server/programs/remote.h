/* A connection to a Morpion server, for one thread: what `bot`, `host` and `pull` ask of libcurl.
 * Its user sets any further options on `easy`, among them where the body goes. */
#ifndef MORPION_SERVER_PROGRAMS_REMOTE_H
#define MORPION_SERVER_PROGRAMS_REMOTE_H

#include <curl/curl.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *server; /* a URL without a trailing slash */
    CURLM *multi;
    CURL *easy;
    char trouble[2 * CURL_ERROR_SIZE]; /* what went wrong with the last request, in words */
} Remote;

/* `token` may be NULL. A request fails once nothing has come for `silence_s`. */
void remote_open(Remote *remote, const char *server, const char *token, const char *agent,
                 long silence_s);
void remote_close(Remote *remote);

/* One attempt, which ends at once when the descriptor `stop` is readable. -1 never is. */
CURLcode remote_request(Remote *remote, const char *path, int stop);
/* Of the answer that is coming, or came last. */
long remote_status(const Remote *remote);
/* Makes a whole answer the `trouble`. `body` is NULL unless it was JSON. */
void remote_note_answer(Remote *remote, const json_t *body);

/* `status` is 0 without a whole answer. */
bool remote_may_retry(long status);
/* How long the last answer asked us to wait, up to a minute; or 0. */
int remote_retry_after_ms(const Remote *remote);

#endif
