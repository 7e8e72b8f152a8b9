/* `morpion host`: builds, tries and plays the programs of hosted tournaments. It is a client of the
 * API, which stores nothing and may be stopped at any moment.
 *
 * The first thread holds the lease (host.c). A few times a second it asks the server for the whole
 * list of its tasks, hands the new ones to idle jobs, and cancels those that have gone. It waits
 * for nothing but that answer: not for a build, a game or a terminal (printer.c).
 *
 * Each job has a thread (crew.c), and does one task at a time: a trial (trial.c) or a game
 * (game.c). It plays the whole game here, and keeps the clock. A further thread tells the server of
 * the moves meanwhile (reports.c), so that no program ever waits for the network.
 *
 * Whatever goes wrong is either a program's fault, which loses it a game or fails its version, or
 * the host's own trouble, which does neither (trouble.c). */
#ifndef MORPION_SERVER_PROGRAMS_HOST_HOST_H
#define MORPION_SERVER_PROGRAMS_HOST_HOST_H

#include "server/programs/host/hosting.h"

/* Returns after a halt, or once it has given up, and leaves no program. False has told the user
 * why. */
bool host_run(HostSettings settings);

#endif
