/* Each flag of `serve` can be set in each deployment. One that is dropped may leave a site open. */
#include "tests/support/harness.h"

/* Those that no deployment should offer. */
static const char FOR_DEVELOPERS[] = " MORPION_PAGE_FROM ";

/* `pattern` is what the file must hold, with NAME for each variable but the `fixed` ones. */
static void expect_variables(const char *file, const char *pattern, const char *fixed) {
    const char *content = file_read(text("%s/%s", SOURCE_DIR, file)).data;
    const char *help = expect_exit(morpion("serve", "--help"), 0)->out;
    require(strstr(help, "(MORPION_MEMBERS_ONLY)"), "the help names no variables:\n%s", help);
    while ((help = strstr(help, "(MORPION_"))) {
        help++;
        const char *name = text("%.*s", (int)strcspn(help, ")"), help);
        const char *wanted = text_replace(pattern, "NAME", name);
        if (strstr(FOR_DEVELOPERS, text(" %s ", name)))
            require(!strstr(content, name), "%s offers %s, which is for developers", file, name);
        else if (!strstr(fixed, text(" %s ", name)))
            require(strstr(content, wanted), "%s lacks \"%s\"", file, wanted);
    }
}

PROCESS_TEST(deployed_flags, compose_passes_on_all_but_the_containers_address_and_database) {
    expect_variables("docker/compose.yaml", "  NAME: ${NAME:-}\n", " MORPION_LISTEN MORPION_DB ");
}

PROCESS_TEST(deployed_flags, so_does_compose_on_postgresql) {
    const char *file = "docker/compose.postgresql.yaml";
    expect_variables(file, "  NAME: ${NAME:-}\n",
                     " MORPION_LISTEN MORPION_DB MORPION_TRUSTED_PROXY ");
    /* That one is added to the address of its own nginx. */
    cr_assert(strstr(file_read(text("%s/%s", SOURCE_DIR, file)).data, "${MORPION_TRUSTED_PROXY:"));
}

PROCESS_TEST(deployed_flags, the_services_settings_offer_them_all) {
    expect_variables("server/packaging/morpion.env", "\n#NAME=", "");
}
