/* Fails one chosen write or sync of the process that it is preloaded into. Only SQLite makes these
 * calls there. */
#include "disk_fault.h"
#include "controls.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/syscall.h>

static DiskFault *fault;

__attribute__((constructor)) static void map_fault(void) {
    fault = controls_map(getenv(CONTROLS_VARIABLE), sizeof *fault);
}

static bool fails(int reason) {
    int left = fault->countdown;
    while (left > 0 && !atomic_compare_exchange_weak(&fault->countdown, &left, left - 1))
        continue;
    if (left == 1)
        errno = reason;
    return left == 1;
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    if (!fault->spares_writes && fails(ENOSPC))
        return -1;
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
    return pwrite64(file, bytes, size, offset);
}

/* A real sync only matters to a power cut, and the tests make thousands. */
int fsync(int file) {
    (void)file;
    return fails(EIO) ? -1 : 0;
}

int fdatasync(int file) {
    return fsync(file);
}
