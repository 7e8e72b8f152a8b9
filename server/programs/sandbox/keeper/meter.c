#include "server/programs/sandbox/keeper/meter.h"

#include <sys/param.h>

void meter_add(Meter *meter, Interval interval) {
    Interval *open = &meter->open;
    /* If a look is far overdue, the keeper itself stood still, and most likely the whole machine.
     */
    int64_t passed_us = MIN(interval.passed_us, 2 * LONGEST_LOOK_US);
    /* Or else it could think for nothing, in processes that end before they are seen. */
    int64_t cpu_us = interval.hides_work ? MAX(interval.cpu_us, passed_us) : interval.cpu_us;
    /* One that is busy at both ends is taken not to have slept. This leaves out the waits that
     * Linux does not count: for a container's quota, and for the processor under a virtual machine.
     */
    bool stayed_busy = open->ends_busy && (interval.ends_busy || interval.hides_waits);
    open->passed_us += stayed_busy ? cpu_us : passed_us;
    open->cpu_us += cpu_us;
    open->waited_us += interval.waited_us;
    open->ends_busy = interval.ends_busy;
    if (interval.ends_busy)
        return;
    meter->settled_us += MAX(open->cpu_us, open->passed_us - open->waited_us);
    *open = (Interval){0};
}
