#include "tests/server/programs/bot_fixture.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { PATIENCE_MS = 60000 };

static const char PROGRAM[] = ": >input.$$; echo $$ >>pids\n"
                              "take() { IFS= read -r $1 && echo \"${!1}\" >>input.$$; }\n"
                              "while take last && take count; do\n"
                              "  moves=(); turn=$((turn + 1))\n"
                              "  for ((i = 0; i < count; i++)); do take m; moves+=(\"$m\"); done\n"
                              "  REPLY_HERE\n"
                              "done\n"
                              "exec sleep 100"; /* as real ones, it outlives its input */

static const char *pids_path(void) {
    return text("%s/pids", scratch_directory());
}

Table table_new(const Server *server) {
    file_write(pids_path(), "");
    return (Table){sign_up(server, "robot"), sign_up(server, "ada")};
}

void table_start_bot_at(Table *table, const char *url, const char *variable, const char *reply) {
    url = url ? url : text("http://%s/", table->robot.server->address);
    table->bot = process_start(
        WORDS(morpion_binary, "bot", "--server", url, "--", "bash", "-c",
              text_replace(PROGRAM, "REPLY_HERE", reply)),
        WORDS("no_proxy=127.0.0.1", text("MORPION_TOKEN=%s", table->robot.token), variable));
}

Table table_with_bot(const Server *server, const char *reply) {
    Table table = table_new(server);
    table_start_bot_at(&table, NULL, NULL, reply);
    return table;
}

const char *table_invite(const Table *table, const char *settings) {
    Reply *match =
        match_create(table->ada, text("'game': 'ultimate', 'opponent': 'robot', %s", settings));
    return reply_text(expect_status(match, 201), "id");
}

static bool is_over(const Reply *match) {
    return !json_is_null(reply_find(match, "result"));
}

Reply *table_await_ada(const Table *table, const char *id) {
    Reply *match = get(table->ada, "/v1/matches/%s", id);
    while (!is_over(match) && !strstr(reply_dump(match, "to_move"), "ada")) {
        int version = reply_number(match, "version");
        match = get(table->ada, "/v1/matches/%s?after=%d&timeout_s=60", id, version);
        require(reply_number(match, "version") > version, "the bot does nothing in\n%s",
                reply_describe(match));
    }
    return match;
}

Reply *table_play_until(const Table *table, const char *id, int ply) {
    for (;;) {
        Reply *match = table_await_ada(table, id);
        int now = reply_number(match, "ply");
        if (is_over(match) || now >= ply)
            return match;
        expect_status(match_move(table->ada, id, reply_text(match, "legal_moves.0"), now), 200);
    }
}

Reply *table_play_out(const Table *table, const char *id) {
    Reply *match = table_play_until(table, id, INT_MAX);
    const char *reason = reply_text(match, "result.reason");
    require(!strcmp(reason, "line") || !strcmp(reason, "no_moves"), "it ended by %s:\n%s", reason,
            file_read(table->bot->err_path).data);
    return match;
}

const char *table_await_end(const Table *table, const char *id) {
    return process_await_line(table->bot, text("match %s: ended, ", id));
}

const char *table_stop_bot(const Table *table, int signal_number) {
    require(!process_has_ended(table->bot), "the bot gave up:\n%s", table->bot->err);
    kill(table->bot->pid, signal_number);
    expect_exit(table->bot, 0);
    for (int i = 0; i < programs_started(); i++)
        require(kill(program_pid(i), 0) != 0, "program %d is left", i);
    return table->bot->err;
}

int programs_started(void) {
    int count = 0;
    for (const char *c = file_read(pids_path()).data; *c; c++)
        count += *c == '\n';
    return count;
}

pid_t program_pid(int index) {
    for (long start_ms = now_ms(); programs_started() <= index; sleep_ms(5))
        require(now_ms() - start_ms < PATIENCE_MS, "program %d does not start", index);
    const char *line = file_read(pids_path()).data;
    while (index--)
        line += strcspn(line, "\n") + 1;
    return (pid_t)strtol(line, NULL, 10);
}

const char *program_input(int index) {
    return file_read(text("%s/input.%d", scratch_directory(), (int)program_pid(index))).data;
}

void write_scripted(const char *path, const char *arguments, const char *first_line) {
    file_write(path, text("#!/bin/bash\n%s\nset -- %s\n%s", first_line, arguments,
                          file_read(SCRIPTED).data));
    cr_assert_eq(chmod(path, 0700), 0);
}
