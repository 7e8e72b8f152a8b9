#include "server/programs/pull/progress.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "common/now.h"

enum { TERMINAL_PAUSE_MS = 200, LOG_PAUSE_MS = 10000 };

#define ERASE_LINE "\r\033[K"

static int64_t due_ms; /* 0 before the first call */
static bool is_terminal, has_line;

void progress_show(const char *activity, int64_t records, double share) {
    int64_t now_ms = now_steady_ms();
    if (now_ms < due_ms)
        return;
    bool is_first = !due_ms;
    is_terminal = isatty(STDERR_FILENO);
    due_ms = now_ms + (is_terminal ? TERMINAL_PAUSE_MS : LOG_PAUSE_MS);
    if (is_first && !is_terminal)
        return; /* a short pull leaves nothing in a log */
    fprintf(stderr, "%s%s: %" PRId64 " records, about %d%%%s", is_terminal ? ERASE_LINE : "",
            activity, records, (int)(100 * share), is_terminal ? "" : "\n");
    has_line = is_terminal;
}

void progress_clear(void) {
    if (has_line)
        fputs(ERASE_LINE, stderr);
    has_line = false;
}

bool progress_say(const char *format, ...) {
    char text[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
    progress_clear();
    fprintf(stderr, "morpion: %s\n", text);
    return false;
}
