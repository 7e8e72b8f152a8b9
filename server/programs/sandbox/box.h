/* One sandbox, seen from outside: starting it, giving its keeper orders, and ending it. One thread
 * at a time may use it. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_BOX_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_BOX_H

#include <sys/types.h>

#include "server/programs/sandbox/orders.h"
#include "server/programs/sandbox/sandbox.h"

enum { BOX_ERROR_SIZE = 256 };

typedef struct {
    pid_t pid;     /* of bubblewrap; 0 unless it is open */
    Report report; /* the last */
    char trouble[BOX_ERROR_SIZE];

    /* The rest is private. */
    Bounds bounds;
    bool shares_cores, holds_core, is_running;
    pid_t keeper;
    int orders, log;
    Order order;
} Box;

typedef enum { BOX_OK, BOX_WOKEN, BOX_TROUBLE } BoxStatus;

/* Once, before the rest. Returns 0 or an errno. */
int box_prepare(void);

/* Starts the program stopped, reading from `input`. False has set `trouble`, and closed the box. */
bool box_open(Box *box, const Launch *launch, bool is_build, int input);
/* A descriptor of its folder as the program sees that, which outlasts the box; or -1. */
int box_open_folder(const Box *box);

/* Does nothing if it has one. */
BoxStatus box_take_core(Box *box, int wake);
/* Stops a run that goes on, too. */
BoxStatus box_give_core_back(Box *box);

/* With a core: lets the program run until there is a `report`, or `timeout_ms` (unless negative) is
 * charged. After BOX_WOKEN it runs on, and this may be called again. */
BoxStatus box_run(Box *box, int64_t timeout_ms, int wake);

/* After a report that it is dead: how, as in "crashed: it exited with status 1". */
void box_explain_death(const Box *box, char error[BOX_ERROR_SIZE]);

/* Ends all that is in it. Adds the end of what it wrote to `written`, unless that is NULL. */
void box_close(Box *box, Buffer *written);

#endif
