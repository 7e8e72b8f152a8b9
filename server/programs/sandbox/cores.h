/* The cores that this process may use, each held by one thinker at a time. Any thread may call. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_CORES_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_CORES_H

enum { CORE_WOKEN = -1, CORE_TROUBLE = -2 };

/* Once, before the rest. */
void cores_open(void);
/* How many may be held at once; 0 until they are opened. */
int cores_count(void);

/* Waits for a core, first come first served, and returns its number. Or CORE_WOKEN when `wake` (a
 * descriptor, or -1) is readable first, or CORE_TROUBLE with errno set. */
int cores_take(int wake);
/* Returns at once with the one that has fewest holders. */
int cores_share(void);
void cores_give_back(int core);

#endif
