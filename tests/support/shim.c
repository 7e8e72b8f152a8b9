#include "tests/support/shim.h"

#include "tests/support/files.h"
#include "tests/support/preload/controls.h"

void *shim_attach(ServerOptions *options, const char *library, size_t size) {
    const char *path = scratch_path("shim-controls");
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    require(file >= 0 && ftruncate(file, (off_t)size) == 0, "cannot create %s", path);
    close(file);
    const char *asan_options = getenv("ASAN_OPTIONS");
    const char **added = options->environment; /* after any that the test has set */
    while (*added)
        added++;
    added[0] = text("LD_PRELOAD=%s", library);
    added[1] = text(CONTROLS_VARIABLE "=%s", path);
    added[2] = text("ASAN_OPTIONS=verify_asan_link_order=0:%s", asan_options ? asan_options : "");
    return controls_map(path, size);
}
