/* The commands of docs/public-site.md, as printed, but in a scratch folder. tests/deploy/package.sh
 * tries the package and its units, which here have stand-ins. */
#include "tests/support/harness.h"

static const char STAND_INS[] =
    "sudo() { \"$@\"; }; apt-get() { :; }; certbot() { :; }\n"
    "morpion() { \"$BINARY\" \"$@\"; }\n"
    "systemctl() {\n"
    "    [[ $* != 'start morpion-backup' ]] ||\n"
    "        morpion backup --db /var/lib/morpion/morpion.db --into /var/backups/morpion >&2\n"
    "}\n";

static const char *run_block(const Server *server, const char *label) {
    static const char *const FOLDERS[] = {"/etc/morpion/", "/etc/nginx/conf.d/",
                                          "/var/lib/morpion/", "/var/backups/"};
    const char *script = text("%s%s", STAND_INS, docs_block("docs/public-site.md", label));
    for (int i = 0; i < COUNT_OF(FOLDERS); i++)
        script = text_replace(script, FOLDERS[i], "./");
    script = text_replace(script, "/usr/share/morpion", SOURCE_DIR "/server/packaging");
    script = text_replace(script, "127.0.0.1:8080", server->address);
    require(!strstr(script, ":8080"), "the block %s calls another server", label);
    return expect_exit(
               process_start(WORDS("bash", "-e", "-o", "pipefail", "-c", script),
                             WORDS(text("BINARY=%s", morpion_binary), "no_proxy=127.0.0.1")),
               0)
        ->out;
}

static const char *in_scratch(const char *name) {
    return text("%s/%s", scratch_directory(), name);
}

PROCESS_TEST(public_site_guide, leads_to_a_moderator_a_backup_and_a_restore) {
    only_on_sqlite("it is the package's default");
    file_write(in_scratch("morpion.env"), "MORPION_ADMIN_TOKEN=secret\n");
    Server *server =
        server_start((ServerOptions){in_scratch("morpion.db"), {"--admin-token", "secret"}});
    cr_assert_str_eq(run_block(server, "install"), "secret\n");

    char *settings = text("%s", run_block(server, "proxy"));
    for (int i = 0; *settings; i++)
        server->options.environment[i] = strsep(&settings, "\n");
    server_restart(server);
    const char *proxy = file_read(in_scratch("morpion.conf")).data;
    cr_assert(
        strstr(proxy, "server_name games.example.org;") &&
        strstr(proxy, "ssl_certificate_key /etc/letsencrypt/live/games.example.org/privkey.pem;"));
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    expect_status(get(ada, "/v1/push"), 200);

    run_block(server, "moderator");
    cr_assert(strncmp(run_block(server, "backup"), "morpion_backup_age_seconds +Inf", 28) != 0);
    expect_status(request(ada, "PATCH", "/v1/players/bob", "suspended=true"), 200);
    sign_up(server, "latecomer");

    server_stop(server);
    run_block(server, "restore");
    server_restart(server);
    expect_problem(get(bob, "/v1/me"), 403, "suspended");
    expect_status(get(ada, "/v1/players/latecomer"), 404);
    expect_json(get(ada, "/v1/moderation/log"), 200,
                "{'items.0.action': 'restore', 'items.1.by': 'ada'}");
}

/* The guide names the page's buttons in bold. */
PROCESS_TEST(public_site_guide, names_only_buttons_that_the_page_has) {
    const char *texts = file_read(SOURCE_DIR "/server/web/lang/en_moderating.js").data;
    const char *guide = file_read(SOURCE_DIR "/docs/public-site.md").data;
    cr_assert(strstr(guide, "**"));
    for (const char *start = guide; (start = strstr(start, "**"));
         start = strstr(start + 2, "**") + 2) {
        const char *label = text("\"%.*s\"", (int)strcspn(start + 2, "*"), start + 2);
        require(strstr(texts, label), "the page has no text %s", label);
    }
}
