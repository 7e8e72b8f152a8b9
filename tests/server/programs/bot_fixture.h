/* `morpion bot` with a scripted program, and a person who plays against it. */
#ifndef MORPION_TESTS_SERVER_PROGRAMS_BOT_FIXTURE_H
#define MORPION_TESTS_SERVER_PROGRAMS_BOT_FIXTURE_H

#include "tests/support/harness.h"

/* A program's reply is bash, run each turn with $last, $count, $turn (from 1) and ${moves[@]}. */
#define FIRST_LEGAL "echo \"${moves[0]}\""

typedef struct {
    Client robot, ada;
    Process *bot;
} Table;

/* Signs both up. The bot does not run yet. */
Table table_new(const Server *server);
/* `url` is NULL for the server's own. `variable` is one more "NAME=value", or NULL. */
void table_start_bot_at(Table *table, const char *url, const char *variable, const char *reply);
Table table_with_bot(const Server *server, const char *reply);
/* Ada invites the robot to Ultimate, with further members of the request. Returns the id. */
const char *table_invite(const Table *table, const char *settings);

/* Returns the match once ada is to move, or it is over. */
Reply *table_await_ada(const Table *table, const char *id);
/* Ada plays her first legal move until the match has this many plies, or is over. */
Reply *table_play_until(const Table *table, const char *id, int ply);
Reply *table_play_out(const Table *table, const char *id);
/* The rest of the bot's line on this match's end. */
const char *table_await_end(const Table *table, const char *id);
/* Requires a clean exit that leaves no program, and returns the bot's standard error. */
const char *table_stop_bot(const Table *table, int signal_number);

int programs_started(void);
/* Waits until that many have started. `index` is from 0, in the order of starting. */
pid_t program_pid(int index);
/* Every byte that it was sent. */
const char *program_input(int index);

#define expect_part(whole, part)                                                                   \
    require(strstr(whole, part), "\"%s\" is missing from:\n%s", part, whole)

#define SCRIPTED SOURCE_DIR "/tests/server/programs/scripted.sh"
#define STARTER SOURCE_DIR "/docs/bots/starter.py"

/* Writes an executable that runs `first_line`, and then plays as SCRIPTED with these arguments. It
 * needs no other file, so it can play in a sandbox. */
void write_scripted(const char *path, const char *arguments, const char *first_line);

/* Plays for that client, with these flags, then "--" and the command. */
#define bot_start(client, ...)                                                                     \
    process_start(WORDS(morpion_binary, "bot", "--server", (client).server->address, "--token",    \
                        (client).token, __VA_ARGS__),                                              \
                  WORDS("no_proxy=127.0.0.1"))

#endif
