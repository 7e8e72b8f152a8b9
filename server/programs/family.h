/* A process, and all that it has started. */
#ifndef MORPION_SERVER_PROGRAMS_FAMILY_H
#define MORPION_SERVER_PROGRAMS_FAMILY_H

#include <sys/types.h>

/* Kills it, its descendants, and the process groups that they lead. Its own group is not enough,
 * because commands such as `timeout` leave that. */
void family_kill(pid_t eldest);

#endif
