/* Fails one chosen write or sync of the process that it is preloaded into. In a server, only
 * SQLite makes these calls. */
#include "disk_fault.h"
#include "controls.h"

#include <errno.h>
#include <signal.h>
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
    if (fault->spares_writes || !fails(ENOSPC))
        return syscall(SYS_pwrite64, file, bytes, size, offset);
    if (fault->kills) {
        syscall(SYS_pwrite64, file, bytes, size / 2, offset);
        raise(SIGKILL);
    }
    return -1;
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
    return pwrite64(file, bytes, size, offset);
}

/* A real sync only matters to a power cut, and the tests make thousands. */
int fsync(int file) {
    (void)file;
    if (!fails(EIO))
        return 0;
    if (fault->kills)
        raise(SIGKILL);
    return -1;
}

int fdatasync(int file) {
    return fsync(file);
}
