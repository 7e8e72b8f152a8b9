/* `morpion bot`: plays players' matches on a server with their programs. It is an ordinary client
 * of the API, and leaves all rules and clocks to the server.
 *
 * For each player, one thread reads /v1/me/events (bot.c). Every event holds a whole match, which
 * view.c reads, and the thread hands it on twice. The lobby, on a second thread, deals with all
 * that comes before play: room.c decides what to accept, decline, abort or seek, and lobby.c sends
 * those requests. And each match in play has a thread and a process of its own, so that one slow
 * program holds up no other: seat.c asks the program and posts its moves, and link.c keeps that
 * thread's copy of the match up to date.
 *
 * The stream may break, and answers may be lost. So every request is safe to repeat (client.c), a
 * match's version tells which of two copies is newer, and a new stream begins by telling of every
 * unfinished match again. The bot therefore stores nothing, and may be restarted at any moment.
 *
 * For a class, roster.c finds each row's token and file, and builds it. Its programs run in the
 * sandbox, and play only the tournaments that organisers.c takes for the class's. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_BOT_H
#define MORPION_SERVER_PROGRAMS_BOT_BOT_H

#include "server/programs/bot/account.h"

/* Comes after halt_prepare, guard_start and awake_start. Returns after a halt, or once all have
 * given up, and leaves no program. False, if any has given up, has told the user why. */
bool bots_run(Bot *bots, int count);

#endif
