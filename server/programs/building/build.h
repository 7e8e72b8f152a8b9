/* What comes of building a file. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_BUILD_H
#define MORPION_SERVER_PROGRAMS_BUILDING_BUILD_H

#include "server/programs/sandbox/sandbox.h"

typedef enum {
    BUILD_READY,
    BUILD_FAILED,         /* by the program's own fault */
    BUILD_LACKS_LANGUAGE, /* another machine may have it */
    BUILD_TROUBLE,        /* the machine's, such as a full disk; asking again tries again */
    BUILD_WOKEN,
} BuildStatus;

typedef struct {
    BuildStatus status;
    const char *language; /* NULL if the file does not tell */
    /* For its author: what the compiler said, and why it is not ready. It is UTF-8 without NUL, and
     * shorter than SANDBOX_LOG_SIZE. */
    const char *log;
    Launch launch; /* if it is ready */
} Build;

#endif
