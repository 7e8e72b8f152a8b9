#include "server/programs/host/printer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/unicode.h"
#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/programs/outlet.h"

enum { LINE_SIZE = 1000, MOST_WAITING = 4096 };

typedef struct {
    char *text;
    bool is_log;
} Line;

struct Printer {
    Outlet out;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    Line waiting[MOST_WAITING]; /* a ring */
    int first, count;
    long lost;
    bool is_closing;
};

/* False once it is closing, and none is left. */
static bool take_line(Printer *printer, Line *line) {
    pthread_mutex_lock(&printer->lock);
    while (!printer->count && !printer->is_closing)
        pthread_cond_wait(&printer->has_changed, &printer->lock);
    bool has_line = printer->count;
    if (has_line) {
        *line = printer->waiting[printer->first];
        printer->first = (printer->first + 1) % MOST_WAITING;
        printer->count--;
    }
    pthread_mutex_unlock(&printer->lock);
    return has_line;
}

static void *write_lines(void *argument) {
    Printer *printer = argument;
    for (Line line; take_line(printer, &line); free(line.text)) {
        if (line.is_log)
            log_line("%s", line.text);
        else
            outlet_print(&printer->out, "%s\n", line.text);
    }
    return NULL;
}

Printer *printer_open(void) {
    Printer *printer = memory_new(sizeof *printer);
    printer->out = (Outlet){"standard output", STDOUT_FILENO};
    pthread_mutex_init(&printer->lock, NULL);
    thread_condition_init(&printer->has_changed);
    thread_start(&printer->thread, "printer", write_lines, printer);
    return printer;
}

bool printer_close(Printer *printer) {
    pthread_mutex_lock(&printer->lock);
    printer->is_closing = true;
    pthread_cond_signal(&printer->has_changed);
    pthread_mutex_unlock(&printer->lock);
    pthread_join(printer->thread, NULL);
    if (printer->lost)
        log_line("%ld lines were left out, since nothing was reading them", printer->lost);
    bool is_whole = !printer->lost && !printer->out.has_failed;
    free(printer);
    return is_whole;
}

__attribute__((format(printf, 3, 0))) static void add_line(Printer *printer, bool is_log,
                                                           const char *format, va_list values) {
    char whole[LINE_SIZE];
    vsnprintf(whole, sizeof whole, format, values);
    whole[unicode_valid_size(whole, strlen(whole))] = '\0'; /* it may end within a character */
    char *text = unicode_one_line(whole);
    pthread_mutex_lock(&printer->lock);
    bool has_room = printer->count < MOST_WAITING;
    if (has_room)
        printer->waiting[(printer->first + printer->count++) % MOST_WAITING] = (Line){text, is_log};
    printer->lost += !has_room;
    pthread_cond_signal(&printer->has_changed);
    pthread_mutex_unlock(&printer->lock);
    if (!has_room)
        free(text);
}

void printer_print(Printer *printer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_line(printer, false, format, values);
    va_end(values);
}

void printer_log(Printer *printer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_line(printer, true, format, values);
    va_end(values);
}
