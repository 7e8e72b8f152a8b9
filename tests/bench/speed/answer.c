#include "tests/bench/speed/answer.h"

#include <strings.h>

#include "tests/bench/speed/fatal.h"

void answer_reset(Answer *answer) {
    answer->line.size = answer->body.size = 0;
    *answer = (Answer){.body = answer->body, .line = answer->line};
    buffer_text(&answer->body, "");
}

void answer_free(Answer *answer) {
    buffer_free(&answer->body);
    buffer_free(&answer->line);
}

/* What follows the prefix, or NULL. */
static const char *after(const char *line, const char *prefix) {
    return strncasecmp(line, prefix, strlen(prefix)) ? NULL : line + strlen(prefix);
}

static void read_head_line(Answer *answer, const char *line) {
    const char *value;
    if (*line == '\r')
        answer->stage = answer->chunked ? ANSWER_CHUNK_SIZE
                        : answer->left  ? ANSWER_BODY
                                        : ANSWER_DONE;
    else if (!answer->status && (value = after(line, "HTTP/1.1 ")))
        answer->status = (int)strtol(value, NULL, 10);
    else if ((value = after(line, "Content-Length:")))
        answer->left = strtoul(value, NULL, 10);
    else if (after(line, "Transfer-Encoding:"))
        answer->chunked = true;
}

static void read_line(Answer *answer, const char *line) {
    if (answer->stage == ANSWER_HEAD) {
        read_head_line(answer, line);
    } else if (answer->stage == ANSWER_CHUNK_SIZE) {
        answer->left = strtoul(line, NULL, 16);
        answer->stage = answer->left ? ANSWER_CHUNK : ANSWER_LAST_LINE;
    } else {
        answer->stage = answer->stage == ANSWER_CHUNK_END ? ANSWER_CHUNK_SIZE : ANSWER_DONE;
    }
}

/* Each returns how many bytes it took. */

static size_t feed_line(Answer *answer, const char *bytes, size_t size) {
    const char *end = memchr(bytes, '\n', size);
    size_t taken = end ? (size_t)(end - bytes) + 1 : size;
    buffer_add(&answer->line, bytes, taken);
    if (end) {
        read_line(answer, answer->line.data);
        answer->line.size = 0;
    }
    return taken;
}

static size_t feed_body(Answer *answer, const char *bytes, size_t size) {
    size_t taken = size < answer->left ? size : answer->left;
    buffer_add(&answer->body, bytes, taken);
    answer->left -= taken;
    if (!answer->left)
        answer->stage = answer->chunked ? ANSWER_CHUNK_END : ANSWER_DONE;
    return taken;
}

void answer_feed(Answer *answer, const char *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        if (answer->stage == ANSWER_DONE)
            fatal("the server sent more than it was asked for");
        bool in_body = answer->stage == ANSWER_BODY || answer->stage == ANSWER_CHUNK;
        at += (in_body ? feed_body : feed_line)(answer, bytes + at, size - at);
    }
}
