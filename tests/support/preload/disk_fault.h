/* The controls of disk_fault.c. */
#ifndef MORPION_TESTS_PRELOAD_DISK_FAULT_H
#define MORPION_TESTS_PRELOAD_DISK_FAULT_H

#include <stdbool.h>

typedef struct {
    _Atomic int countdown; /* the call that takes it from 1 to 0 fails */
    _Atomic bool spares_writes;
    _Atomic bool kills; /* that call ends the process instead, half way through a write */
} DiskFault;

#endif
