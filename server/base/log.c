#include "server/base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/times.h"
#include "common/now.h"

void log_line(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = ' ';
    char time[TIME_TEXT_SIZE];
    time_format(now_wall_ms(), time);
    fprintf(stderr, "%s %s\n", time, message);
}
