/* The life of one test. Whatever the harness hands out belongs to the test's scope and is released
 * when the test ends, so tests free nothing. Use the harness from the test's own thread only. */
#ifndef MORPION_TESTS_SCOPE_H
#define MORPION_TESTS_SCOPE_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))

typedef struct {
    const char *file;
    int line;
} Place;

#define HERE ((Place){__FILE__, __LINE__})

_Noreturn void fail_at(Place place, const char *format, ...) PRINTF_LIKE(2);

/* Ends the test unless the condition holds. The message is only evaluated on failure. */
#define require(condition, ...) ((condition) ? (void)0 : fail_at(HERE, __VA_ARGS__))

/* Zeroed memory. */
void *scope_alloc(size_t size);
char *text(const char *format, ...) PRINTF_LIKE(1);
char *text_repeat(const char *piece, int times);
char *text_replace(const char *whole, const char *from, const char *to);

/* Calls `release` when the test ends, passed or not, latest first. It must not fail the test. */
void scope_defer(void (*release)(void *), void *resource);
/* Calls `check` after the test's body has passed, while a failure still counts. */
void scope_check_at_end(void (*check)(void *), void *resource);
/* For `release` functions: whether the body and every check have passed. */
bool scope_passed(void);

/* These two are called by the test macros of harness.h. */
void scope_run_checks(void);
void scope_release(void);

long now_ms(void);
void sleep_ms(int duration_ms);

#endif
