/* The system calls that a program in the sandbox may not make. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_FILTER_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_FILTER_H

/* Writes the filter, as the kernel takes it. Returns 0 or an errno. */
int filter_write(int file);

#endif
