/* The programs that a benchmark starts, and what they use. Each ends when the benchmark does. */
#ifndef MORPION_TESTS_BENCH_SPEED_PROCESS_H
#define MORPION_TESTS_BENCH_SPEED_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

#include "tests/bench/speed/link.h"

typedef struct {
    pid_t pid;
    FILE *output;
    char line[256];  /* the last that was read */
    Address address; /* of a server */
} Process;

/* The child dies with the benchmark. */
pid_t process_fork(void);

/* Each command ends with NULL. */
Process process_start(const char *const command[]);
/* Waits for its `listening on` line. */
Process process_start_server(const char *const command[]);
/* Runs it to its end with our own output. It must succeed. */
void process_run(const char *const command[]);
/* Waits for its end, which must be a success. Returns its peak of memory. */
double process_finish_kib(Process *process);

const char *process_read_line(Process *process);
void process_stop(Process *process);

/* User and system time, of all threads. */
double process_cpu_ms(pid_t pid);
double process_memory_kib(pid_t pid);
double process_peak_memory_kib(pid_t pid);

#endif
