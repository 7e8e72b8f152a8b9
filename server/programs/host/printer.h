/* What a host prints. A thread of its own writes it, so that a terminal that is paused, or a pipe
 * that nobody reads, holds up neither the lease nor a game. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_PRINTER_H
#define MORPION_SERVER_PROGRAMS_HOST_PRINTER_H

#include <stdbool.h>

typedef struct Printer Printer;

Printer *printer_open(void);
/* Writes what is left. False if a line was lost, which it has said. */
bool printer_close(Printer *printer);

/* Each adds one line, whatever users' text is in it. Any thread may call them. The first is for
 * standard output, and the second is as log_line. */
__attribute__((format(printf, 2, 3))) void printer_print(Printer *printer, const char *format, ...);
__attribute__((format(printf, 2, 3))) void printer_log(Printer *printer, const char *format, ...);

#endif
