/* An HTTP answer: reading it, and stating what it must be.
 *
 * A path names a value in the JSON body: "result.winner", "items.0.id", or "items.#" for a length.
 * Whatever fails here prints the request and the whole answer. */
#ifndef MORPION_TESTS_REPLY_H
#define MORPION_TESTS_REPLY_H

#include "tests/support/scope.h"

#include <jansson.h>

typedef struct {
    char *data; /* followed by a NUL; never NULL */
    size_t size;
} Received;

typedef struct {
    const char *request; /* for messages */
    bool done;
    const char *error; /* why the exchange broke off, or NULL */
    int status;        /* 0 until the headers are in */
    Received headers;
    Received body; /* grows while a stream is read */
    json_t *json;  /* NULL until done, and if the body is not JSON */
} Reply;

/* For the clients in http.c and raw.c. */
Reply *reply_new(const char *request);
void buffer_append(Received *buffer, const char *data, size_t size);
void reply_finish(Reply *reply);

/* NULL if absent. */
const char *reply_header(const Reply *reply, const char *name);
json_t *reply_find(const Reply *reply, const char *path);
/* These fail the test unless the value is there and has that type. */
const char *reply_text(const Reply *reply, const char *path);
int reply_number(const Reply *reply, const char *path);
double reply_real(const Reply *reply, const char *path);
/* Any value as compact JSON with sorted keys, to compare or to send back. */
const char *reply_dump(const Reply *reply, const char *path);
const char *reply_describe(const Reply *reply);

/* Each expect_ returns its reply, so that they nest. */
#define expect_status(reply, status) expect_status_at(HERE, reply, status)
/* The last arguments format an object of paths and exact values, with ' for ":
 *     expect_json(reply, 200, "{'ply': %d, 'players.x': ['ada'], 'result': null}", 3); */
#define expect_json(reply, status, ...) expect_json_at(HERE, reply, status, text(__VA_ARGS__))
/* A whole problem document with this status and code. */
#define expect_problem(reply, status, code) expect_problem_at(HERE, reply, status, code)
/* 422 invalid_field, naming this field. */
#define expect_invalid(reply, field) expect_invalid_at(HERE, reply, field)
/* The header, or the string at a path, contains `part` in any letter case. */
#define expect_header(reply, name, part) expect_header_at(HERE, reply, name, part)
#define expect_mention(reply, path, part) expect_mention_at(HERE, reply, path, part)
/* The string at the path is a time in the API's one format. */
#define expect_time(reply, path) expect_time_at(HERE, reply, path)
/* Both have equal values at the path; "" is the whole body. Returns the first. */
#define expect_same(reply, other, path) expect_same_at(HERE, reply, other, path)

Reply *expect_status_at(Place place, Reply *reply, int status);
Reply *expect_json_at(Place place, Reply *reply, int status, const char *expected);
Reply *expect_problem_at(Place place, Reply *reply, int status, const char *code);
Reply *expect_invalid_at(Place place, Reply *reply, const char *field);
Reply *expect_header_at(Place place, Reply *reply, const char *name, const char *part);
Reply *expect_mention_at(Place place, Reply *reply, const char *path, const char *part);
Reply *expect_time_at(Place place, Reply *reply, const char *path);
Reply *expect_same_at(Place place, Reply *reply, const Reply *other, const char *path);

#endif
