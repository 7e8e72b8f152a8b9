/* Showing on a terminal what somebody else's program or its compiler has written. */
#ifndef MORPION_SERVER_PROGRAMS_LOG_TAIL_H
#define MORPION_SERVER_PROGRAMS_LOG_TAIL_H

/* The last few lines of a log in UTF-8, each indented under `prefix`, cut short if it is long, and
 * without the characters that steer a terminal. The caller frees it. */
char *log_tail(const char *log, const char *prefix);

#endif
