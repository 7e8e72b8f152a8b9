/* Which files `morpion pull` takes for its own, as people move, edit and mix them up. */
#include "tests/server/programs/pull_fixture.h"

static void play_and_pull(const Server *server, const char *file) {
    short_matches(entrant(server, 1), entrant(server, 2), 3);
    expect_pulled(pull(server, file), "3 new");
}

PULL_TEST(pull_files, leaves_alone_what_is_not_its_own) {
    short_matches(entrant(server, 1), entrant(server, 2), 1);
    file_write(file, "Things to do\n");
    expect_refused(server, file, "is left alone");
    file_write(file, get(anonymous(server), "/v1/export?changed_after=0")->body.data);
    expect_refused(server, file, "is left alone");
    on_file(file,
            "rm \"$1\"; sqlite3 \"$1\" 'PRAGMA journal_mode = WAL; CREATE TABLE matches (id)'");
    expect_refused(server, file, "a database that no pull has made");
    on_file(file, "rm \"$1\"; mkdir \"$1\"");
    expect_failed(pull(server, file), "Is a directory");
    on_file(file, "rmdir \"$1\"; mkfifo \"$1\"");
    expect_failed(pull(server, file), "not an ordinary file");
}

PULL_TEST(pull_files, leaves_alone_a_copy_of_another_site) {
    play_and_pull(server, file);
    expect_refused(server_start((ServerOptions){0}), file, "a copy of another site");
}

SERVER_TEST(pull_files, leaves_alone_a_sites_own_database) {
    const char *backup = back_up(server);
    expect_refused(server, backup, "a database that no pull has made");
    expect_failed(pull(server, server->db), "is left alone");
    server_verify(server);
}

PULL_TEST(pull_files, takes_an_empty_file_and_starts_afresh_once_it_is_gone) {
    file_write(file, "");
    play_and_pull(server, file);
    cr_assert_eq(is_sqlite_copy(file), strstr(file, "copy.db") != NULL);
    on_file(file, "rm \"$1\"");
    expect_pulled(pull(server, file, "--game", "ultimate"), "3 new");
    file_write(file, "");
    expect_pulled(pull(server, file), "3 new");
    expect_fresh(server, file, "");
}

PULL_TEST(pull_files, goes_on_under_another_name_and_through_a_link) {
    play_and_pull(server, file);
    on_file(file, "chmod 640 \"$1\"; for f in \"$1\"*; do mv \"$f\" \"moved${f#$1}\"; done;"
                  "ln -s moved link");
    rename_player(entrant(server, 1), "ada");
    expect_pulled(pull(server, "link"), "0 new, 3 changed");
    expect_fresh(server, text("%s/moved", scratch_directory()), "");
    cr_assert_str_eq(on_file("link", "readlink \"$1\"; stat -Lc %a \"$1\""), "moved\n640\n");
}

SERVER_TEST(pull_files, the_format_overrules_a_name_but_not_a_content) {
    const char *file = scratch_path("copy.ndjson");
    expect_pulled(pull(server, file, "--format", "sqlite"), "0 new");
    cr_assert(is_sqlite_copy(file));
    expect_failed(pull(server, file, "--format", "ndjson"), "not in the --format");
}

SERVER_TEST(pull_files, says_that_the_side_file_was_left_behind) {
    const char *file = scratch_path("copy.ndjson"), *other = scratch_path("other.ndjson");
    play_and_pull(server, file);
    file_write(other, file_read(file).data);
    expect_refused(server, other, "bring that file along");
    file_write(text("%s.pull", other), "My notes on pulling\n");
    expect_refused(server, other, "is not a side file");
}

SERVER_TEST(pull_files, goes_on_after_an_editor_has_saved_it_again) {
    const char *savings[] = {"sed -i 's/$/\\r/' \"$1\"", "sed -i '1s/^{/\\xef\\xbb\\xbf{/' \"$1\"",
                             "truncate -s -1 \"$1\"", "printf '\\n \\n' >>\"$1\"",
                             "jq -c . \"$1\" >saved; mv saved \"$1\""};
    const char *file = scratch_path("copy.ndjson");
    play_and_pull(server, file);
    for (int i = 0; i < COUNT_OF(savings); i++) {
        on_file(file, savings[i]);
        short_matches(entrant(server, 1), entrant(server, 2), 1);
        expect_pulled(pull(server, file), "1 new, 0 changed");
        cr_assert_str_eq(on_file(file, "jq -c . \"$1\""),
                         get(anonymous(server), "/v1/export?changed_after=0")->body.data);
        on_file(file, savings[i]);
        rename_player(entrant(server, 1), text("ada%d", i));
        expect_pulled(pull(server, file), text("0 new, %d changed", 4 + i));
        expect_fresh(server, file, "");
    }
}

SERVER_TEST(pull_files, mends_a_torn_end_and_lost_lines) {
    const char *damages[][2] = {{"printf '{\"seq\":4,\"i' >>\"$1\"", "0 new"},
                                {"head -c 4096 /dev/zero >>\"$1\"", "0 new"},
                                {"truncate -s -20 \"$1\"", "1 new"},
                                {"truncate -s 20 \"$1\"", "3 new"},
                                {"sed -i 2d \"$1\"", "1 new"}};
    const char *file = scratch_path("copy.ndjson");
    play_and_pull(server, file);
    for (int i = 0; i < COUNT_OF(damages); i++) {
        on_file(file, damages[i][0]);
        expect_pulled(pull(server, file), text("%s, 0 changed, 0 undone", damages[i][1]));
        expect_fresh(server, file, "");
    }
}

SERVER_TEST(pull_files, leaves_alone_a_copy_that_was_edited_or_replaced) {
    const char *edits[] = {"sed -i 2s/p1/me/ \"$1\"",
                           "sed -i 's/}$/,\"mine\":1}/; 3d' \"$1\"",
                           "echo 'A note' >>\"$1\"",
                           "printf 'A note' >>\"$1\"",
                           "sed -i '$s/$/ A note/' \"$1\"",
                           "tr '\\n' '\\r' <whole >\"$1\"",
                           "cat whole >>\"$1\"",
                           "tac whole >\"$1\"",
                           "tail -n 1 whole >\"$1\"",
                           "echo 'Things to do' >\"$1\"",
                           "iconv -t UTF-16 whole >\"$1\"",
                           "iconv -t UTF-16LE whole >\"$1\""};
    const char *file = scratch_path("copy.ndjson");
    play_and_pull(server, file);
    on_file(file, "cp \"$1\" whole");
    for (int i = 0; i < COUNT_OF(edits); i++) {
        on_file(file, text("cp whole \"$1\"; %s", edits[i]));
        expect_refused(server, file, "edited or replaced");
    }
}

SERVER_TEST(pull_files, keeps_the_users_own_tables_and_lets_them_read) {
    const char *file = scratch_path("copy.db");
    play_and_pull(server, file);
    run_sql(file, "CREATE TABLE notes AS SELECT id FROM matches; VACUUM");
    const char *script = "import signal, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
                         "db.execute('BEGIN'); db.execute('SELECT * FROM moves');"
                         "print('reading', flush=True); signal.pause()";
    Process *reader = process_start(WORDS("python3", "-c", script, file), NULL);
    process_await_line(reader, "reading");
    rename_player(entrant(server, 1), "ada");
    expect_pulled(pull(server, file), "3 changed");
    cr_assert_eq(ask_number(file, "SELECT count(*) FROM notes JOIN matches USING (id)"), 3);
}
