/* A test and the library that it preloads into the server share a mapped file. */
#ifndef MORPION_TESTS_PRELOAD_CONTROLS_H
#define MORPION_TESTS_PRELOAD_CONTROLS_H

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define CONTROLS_VARIABLE "SHIM_CONTROLS_FILE"

static inline void *controls_map(const char *path, size_t size) {
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        abort();
    close(file);
    return mapped;
}

#endif
