/* `morpion lab`: has the computer play a game's variants against itself, and reports what differs.
 *
 * Each variant gets up to four kinds of series of games. Games between equals give most figures.
 * Games against the level below show how much skill counts. Then, if the game has a shuffled
 * layout, a first look at many layouts finds those that seem to favour a side. The extremes of many
 * short trials are largely luck, so a second look plays those again, and only its figure counts.
 *
 * A game's seed comes from the study's seed, the kind of series and the game's number, and from
 * nothing else. So no figure depends on the number of threads, or on which other variants were
 * asked for.
 *
 * lab.c makes the games, and ../programs/workers.h plays them. playout.c notes what happened in
 * each, and summary.c adds that up into the Study, with the margins of estimate.c. findings.c picks
 * out what goes beyond those margins, and reports.h writes it all as text, JSON or HTML. */
#ifndef MORPION_SERVER_LAB_LAB_H
#define MORPION_SERVER_LAB_LAB_H

#include "server/lab/study.h"

/* False after a halt; only the variants that were finished are then left. */
bool lab_run(Study *study);

#endif
