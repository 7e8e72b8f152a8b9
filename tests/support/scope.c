#include "tests/support/scope.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Call {
    void (*function)(void *);
    void *resource;
    struct Call *next;
} Call;

/* Criterion gives each test a process of its own, so these belong to one test. */
static Call *releases;
static Call *checks;
static bool passed;

static void *must_have(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static char *keep_formatted(char *formatted, int length) {
    if (length < 0)
        abort();
    scope_defer(free, formatted);
    return formatted;
}

void fail_at(Place place, const char *format, ...) {
    char *message = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    keep_formatted(message, length);
    cr_assert_fail("%s:%d: %.6000s", place.file, place.line, message);
    abort();
}

void *scope_alloc(size_t size) {
    void *memory = must_have(calloc(1, size));
    scope_defer(free, memory);
    return memory;
}

char *text(const char *format, ...) {
    char *formatted = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    return keep_formatted(formatted, length);
}

char *text_repeat(const char *piece, int times) {
    char *whole = scope_alloc(strlen(piece) * (size_t)times + 1);
    for (char *end = whole; times > 0; times--)
        end = stpcpy(end, piece);
    return whole;
}

char *text_replace(const char *whole, const char *from, const char *to) {
    const char *done = "";
    for (const char *found; (found = strstr(whole, from)); whole = found + strlen(from))
        done = text("%s%.*s%s", done, (int)(found - whole), whole, to);
    return text("%s%s", done, whole);
}

static void push_call(Call **stack, void (*function)(void *), void *resource) {
    Call *call = must_have(malloc(sizeof *call));
    *call = (Call){function, resource, *stack};
    *stack = call;
}

static Call pop_call(Call **stack) {
    Call call = **stack;
    free(*stack);
    *stack = call.next;
    return call;
}

static void run_calls(Call **stack) {
    while (*stack) {
        Call call = pop_call(stack);
        call.function(call.resource);
    }
}

void scope_defer(void (*release)(void *), void *resource) {
    push_call(&releases, release, resource);
}

void scope_check_at_end(void (*check)(void *), void *resource) {
    push_call(&checks, check, resource);
}

bool scope_passed(void) {
    return passed;
}

void scope_run_checks(void) {
    run_calls(&checks);
    passed = true;
}

void scope_release(void) {
    while (checks)
        pop_call(&checks);
    run_calls(&releases);
}

long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void sleep_ms(int duration_ms) {
    struct timespec duration = {duration_ms / 1000, duration_ms % 1000 * 1000000L};
    nanosleep(&duration, NULL);
}
