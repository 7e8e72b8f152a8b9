/* The standard streams of every command. What a command prints is checked once, at its end. */
#ifndef MORPION_SERVER_COMMANDS_STREAMS_H
#define MORPION_SERVER_COMMANDS_STREAMS_H

#include <stdbool.h>

/* Before any file is opened. */
void streams_prepare(void);
/* Whether all that was printed has been written. False has told the user why. */
bool streams_finish(void);
/* Tells of a failure to print at once, while errno has its reason. The caller must then fail. */
bool streams_refuse(void);

#endif
