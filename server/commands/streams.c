#include "server/commands/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/commands/command.h"

void streams_prepare(void) {
    /* The next file would take a closed stream's number, and get what is meant for the stream. The
     * stand-in is read-only, so that writing still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    signal(SIGXFSZ, SIG_IGN); /* a file that may not grow is a full disk like any other */
}

bool streams_refuse(void) {
    clearerr(stdout); /* so that it is told once */
    return command_fail(false, "cannot write to standard output: %s", strerror(errno));
}

bool streams_finish(void) {
    if (fflush(stdout) != 0)
        return streams_refuse();
    /* The reason of an earlier failure is no longer known. */
    return !ferror(stdout) || command_fail(false, "cannot write to standard output");
}
