/* Reads an HTTP/1.1 answer as its bytes arrive. */
#ifndef MORPION_TESTS_BENCH_SPEED_ANSWER_H
#define MORPION_TESTS_BENCH_SPEED_ANSWER_H

#include "common/buffer.h"

typedef enum {
    ANSWER_HEAD,
    ANSWER_BODY,
    ANSWER_CHUNK_SIZE,
    ANSWER_CHUNK,
    ANSWER_CHUNK_END,
    ANSWER_LAST_LINE,
    ANSWER_DONE,
} AnswerStage;

typedef struct {
    AnswerStage stage;
    int status;
    Buffer body; /* the reader of a stream may empty it */
    /* The rest is private. */
    Buffer line;
    size_t left;
    bool chunked;
} Answer;

/* Before each answer. It keeps the memory of the last. */
void answer_reset(Answer *answer);
void answer_feed(Answer *answer, const char *bytes, size_t size);
void answer_free(Answer *answer);

#endif
