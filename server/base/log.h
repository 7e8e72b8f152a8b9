/* Messages for the operator, on standard error. */
#ifndef MORPION_SERVER_BASE_LOG_H
#define MORPION_SERVER_BASE_LOG_H

/* Writes one line, after the time. Control characters are replaced, so that users' text cannot
 * forge a second one. Any thread may call it. */
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);

#endif
