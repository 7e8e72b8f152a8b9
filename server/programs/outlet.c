#include "server/programs/outlet.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/base/log.h"

void outlet_print(Outlet *outlet, const char *format, ...) {
    va_list values;
    va_start(values, format);
    /* A short line is one write, so those of several threads do not mix. */
    if (vdprintf(outlet->descriptor, format, values) < 0 &&
        !atomic_exchange(&outlet->has_failed, true))
        log_line("cannot write to %s: %s; playing on", outlet->name, strerror(errno));
    va_end(values);
}
