/* The end of all play in this process. Ctrl-C asks for it, and so does a run that is decided or has
 * failed. Searches look at a flag and waits watch a descriptor, so every turn ends at once. */
#ifndef MORPION_SERVER_PROGRAMS_HALT_H
#define MORPION_SERVER_PROGRAMS_HALT_H

#include <stdbool.h>

/* The exit status of a run that was halted before its end. */
enum { EXIT_INTERRUPTED = 130 };

/* Comes before the rest. From then on SIGINT, SIGTERM and SIGHUP halt. It also readies the process
 * for running many programs. */
void halt_prepare(void);

/* True only for the first caller. */
bool halt_now(void);
bool halt_is_set(void);
/* Readable from the halt on, since nobody reads it. */
int halt_event(void);

#endif
