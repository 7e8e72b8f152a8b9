/* Finding out whether this machine can make a sandbox, and what its operator can do if not. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/programs/sandbox/box.h"
#include "server/programs/sandbox/cores.h"

static bool setting_is(const char *path, char value) {
    FILE *file = fopen(path, "re");
    bool is_so = file && getc(file) == value && getc(file) == '\n';
    if (file)
        fclose(file);
    return is_so;
}

static const char *advise(const char *trouble) {
    if (strstr(trouble, "bwrap: not found"))
        return "Install bubblewrap, as with `apt-get install bubblewrap`";
    if (strstr(trouble, "Unknown option"))
        return "It needs bubblewrap 0.7 or later";
    if (strstr(trouble, "root cannot become"))
        return "Run it as an ordinary user";
    if (strstr(trouble, "cannot start a process"))
        return "It needs Linux 5.14 or later, and room for more processes: see `ulimit -u`";
    if (setting_is("/proc/sys/user/max_user_namespaces", '0'))
        return "User namespaces are switched off. Allow them with "
               "`sysctl user.max_user_namespaces=10000`";
    if (geteuid() && setting_is("/proc/sys/kernel/unprivileged_userns_clone", '0'))
        return "User namespaces are kept for root. Allow them with "
               "`sysctl kernel.unprivileged_userns_clone=1`";
    if (geteuid() && setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", '1'))
        return "AppArmor restricts user namespaces. Give bwrap a profile that allows them, or run "
               "`sysctl kernel.apparmor_restrict_unprivileged_userns=0`";
    return "It needs to make user namespaces and to mount /proc, which containers and hardened "
           "services often forbid: see docs/sandbox.md";
}

/* False has set the box's trouble. */
static bool try_sandbox(Box *box) {
    const Launch launch = {.is_sandboxed = true,
                           .folder = "/usr",
                           .words = (char *[]){"sh", "-c", "echo ready", NULL},
                           .bounds = {.memory_mb = 64, .processes = 1, .files_mb = 1}};
    int failure = box_prepare(), input = failure ? -1 : open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        snprintf(box->trouble, sizeof box->trouble, "%s", strerror(failure ? failure : errno));
        return false;
    }
    bool is_open = box_open(box, &launch, false, input);
    close(input);
    if (!is_open)
        return false;
    bool has_run = box_take_core(box, -1) == BOX_OK && box_run(box, 10000, -1) == BOX_OK;
    bool works = has_run && box->report.kind == REPORT_LINE;
    if (has_run && !works)
        snprintf(box->trouble, sizeof box->trouble, "a shell does not run in it");
    box_close(box, NULL);
    return works;
}

bool sandbox_check(char why[SANDBOX_WHY_SIZE]) {
    cores_open();
    Box box = {0};
    if (try_sandbox(&box))
        return true;
    snprintf(why, SANDBOX_WHY_SIZE, "the sandbox does not work (%s). %s", box.trouble,
             advise(box.trouble));
    return false;
}

int sandbox_cores(void) {
    return cores_count();
}
