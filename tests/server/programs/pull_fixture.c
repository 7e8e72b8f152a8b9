#include "tests/server/programs/pull_fixture.h"

Process *expect_pulled_at(Place place, Process *process, const char *summary) {
    const char *out = expect_exit_at(place, process, 0)->out;
    if (!strstr(out, summary) || strchr(out, '\n')[1])
        fail_at(place, "expected \"%s\" in: %s%s", summary, out, process->err);
    return process;
}

void expect_failed_at(Place place, Process *process, const char *why) {
    if (!strstr(expect_exit_at(place, process, 1)->err, why) || *process->out)
        fail_at(place, "expected \"%s\" in: %s%s", why, process->err, process->out);
}

const char *on_file(const char *file, const char *script) {
    return expect_exit(process_start(WORDS("bash", "-ec", script, "bash", file), NULL), 0)->out;
}

void expect_refused_at(Place place, const Server *server, const char *file, const char *why) {
    const char *before = on_file(file, "cksum \"$1\"*");
    expect_failed_at(place, pull(server, file), why);
    const char *after = on_file(file, "cksum \"$1\"*");
    if (strcmp(before, after) != 0)
        fail_at(place, "the files were:\n%sand are:\n%s", before, after);
}

bool is_sqlite_copy(const char *file) {
    return strcmp(file_read(file).data, "SQLite format 3") == 0;
}

static const char *ask_lines(const char *file, const char *sql) {
    return expect_exit(process_start(WORDS("sqlite3", file, sql), NULL), 0)->out;
}

const char *copy_records(const char *file) {
    if (!is_sqlite_copy(file))
        return file_read(file).data;
    return ask_lines(file, "SELECT record FROM matches JOIN records USING (seq) ORDER BY change");
}

const char *copy_undone(const char *file) {
    if (is_sqlite_copy(file))
        return ask_lines(file, "SELECT record FROM undone");
    return on_file(file, "shopt -s nullglob; cat /dev/null \"$1\".undone-*");
}

/* Each is 0 if the other tables agree with the records. */
static const char DISAGREEMENTS[] =
    "SELECT (SELECT count(*) FROM matches) - count(*),"
    " (SELECT count(*) FROM moves) - coalesce(sum(json_array_length(record, '$.moves')), 0),"
    " (SELECT count(*) FROM seats) - coalesce(sum(json_array_length(record, '$.players.x')"
    "  + json_array_length(record, '$.players.o')), 0),"
    " coalesce(sum(change IS NOT json_extract(record, '$.change')), 0),"
    " (SELECT count(*) FROM pull_doubts)"
    " FROM records LEFT JOIN matches USING (seq)";

void expect_fresh_at(Place place, const Server *server, const char *file, const char *filters) {
    Reply *fresh = get(anonymous(server), "/v1/export?changed_after=0%s", filters);
    const char *held = copy_records(file);
    if (strcmp(expect_status(fresh, 200)->body.data, held) != 0)
        fail_at(place, "the site has:\n%sand the copy:\n%s", fresh->body.data, held);
    if (is_sqlite_copy(file) && strcmp(ask_sql(file, DISAGREEMENTS), "0|0|0|0|0") != 0)
        fail_at(place, "the tables disagree: %s", ask_sql(file, DISAGREEMENTS));
}

Match short_matches(Client x, Client o, int count) {
    Match match = {0};
    for (int i = 0; i < count; i++) {
        match = match_start(x, o, "'game': 'ultimate'");
        match_play(match, "e5 d4");
        expect_status(match_act(o, match.id, "resign"), 200);
    }
    return match;
}

void rename_player(Client player, const char *name) {
    expect_status(request(player, "PATCH", "/v1/me", quoted("{'name': '%s'}", name)), 200);
}

const char *back_up(const Server *server) {
    only_on_sqlite("PostgreSQL has its own backups, and a pull cannot tell the two apart");
    const char *backup = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    return backup;
}

Server *restore(Server *server, const char *backup) {
    server_stop(server);
    return server_start((ServerOptions){.db = backup});
}
