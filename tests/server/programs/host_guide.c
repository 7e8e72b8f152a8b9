/* docs/hosting.md, run as printed. */
#include "tests/server/programs/host_fixture.h"
#include "tests/support/tables.h"

#define GUIDE "docs/hosting.md"
#define ADMIN_TOKEN "the-admins-own-long-token"

static const char *local(const char *name) {
    return text("%s/%s", scratch_directory(), name);
}

static const char *saved(const char *name) {
    const char *content = file_read(local(name)).data;
    return text("%.*s", (int)strcspn(content, "\n"), content);
}

/* Starts a block in which `printed` stands for the reader's own value. */
static Process *start_block(const Server *server, const char *label, const char *printed,
                            const char *value) {
    const char *command = text_replace(docs_block(GUIDE, label), "127.0.0.1:8080", server->address);
    require(!strstr(command, ":8080"), "%s must call the server 127.0.0.1:8080", label);
    return process_start(
        WORDS("bash", "-eo", "pipefail", "-c", text_replace(command, printed, value)),
        WORDS("no_proxy=127.0.0.1", text("TMPDIR=%s", scratch_directory())));
}

/* As the pupil on the first of these lines. Returns the other lines. */
static const char *hand_in(Tournament contest, const char *slips) {
    const Server *server = contest.organiser.server;
    expect_exit(start_block(server, "hand-in", "K7QD-M3XTC-9WHF",
                            text("%.*s", (int)strcspn(slips, "\t"), slips)),
                0);
    await_trial(contest, saved("version.id"));
    expect_part(docs_run_block(server, GUIDE, "trial"), "ready\nIt has finished its trial game");
    return strchr(slips, '\n') + 1;
}

PROCESS_TEST(host_guide, leads_from_a_class_list_to_grades) {
    Server *server = server_start((ServerOptions){
        .flags = {"--members-only"}, .environment = {"MORPION_ADMIN_TOKEN=" ADMIN_TOKEN}});
    file_write(local("admin.token"), ADMIN_TOKEN);
    docs_run_block(server, "docs/classes.md", "teachers");
    file_write(local("class.csv"),
               "\uFEFFID,Name\r\n1,Ada Byron\r\n2,Bob Hope\r\n3,Cy Young\r\n4,Di Prince\r\n");
    const char *slips = docs_run_block(server, GUIDE, "open");
    Tournament contest = {saved("contest.id"),
                          with_token(anonymous(server), saved("teacher.token"))};
    Process *host = start_block(server, "host", "build/morpion", "exec build/morpion");
    slips = hand_in(contest, hand_in(contest, slips));
    file_write(local("bot.py"), pupil_source("crash"));
    hand_in(contest, slips);
    const char *overview = docs_run_block(server, GUIDE, "ready");
    require(!strncmp(overview, "Di Prince\n{\"name\"", 17), "the wrong pupils are late:\n%s",
            overview);
    docs_run_block(server, GUIDE, "start");
    while (strcmp(reply_text(get(contest.organiser, "/v1/tournaments/%s", contest.id), "status"),
                  "finished") != 0)
        sleep_ms(50);
    const char *loss = docs_run_block(server, GUIDE, "lost");
    expect_part(loss, "\"cause\":\"crash\"");
    expect_part(loss, "no more ideas");
    docs_run_block(server, GUIDE, "grades");
    Reply *grades = csv_records(file_read(local("grades.csv")).data, ',');
    expect_json(grades, 200, "{'items.0.failures': '0', 'items.3.points': '0'}");
    require(strcmp(reply_text(grades, "items.2.failures"), "0") != 0, "no crash counts in\n%s",
            reply_describe(grades));
    hosting_stop(host, SIGINT);
}
