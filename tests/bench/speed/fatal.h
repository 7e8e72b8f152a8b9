/* A benchmark stops at the first surprise, since a refusal must never count as work. */
#ifndef MORPION_TESTS_BENCH_SPEED_FATAL_H
#define MORPION_TESTS_BENCH_SPEED_FATAL_H

#include <err.h>
#include <stdlib.h>

#define fatal(...) errx(EXIT_FAILURE, __VA_ARGS__)
#define fatal_errno(...) err(EXIT_FAILURE, __VA_ARGS__)

#endif
