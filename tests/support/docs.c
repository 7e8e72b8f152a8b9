#include "tests/support/docs.h"

#include "tests/support/files.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#define PRINTED_ADDRESS "127.0.0.1:8080"

const char *docs_block(const char *page, const char *label) {
    const char *content = file_read(text("%s/%s", SOURCE_DIR, page)).data;
    const char *marker = text("<!-- tested: %s -->", label);
    const char *fence = strstr(content, marker);
    require(fence, "%s has no line %s", page, marker);
    fence += strlen(marker);
    fence += strspn(fence, " \n");
    const char *start = strncmp(fence, "```", 3) == 0 ? strchr(fence, '\n') : NULL;
    const char *end = start ? strstr(start, "\n```") : NULL;
    require(end, "no fenced block follows %s in %s", marker, page);
    return text("%.*s", (int)(end - start), start + 1);
}

/* The docs are written for the repository's root. */
static void link_repository(void) {
    const char *const links[][2] = {{SOURCE_DIR "/docs", "docs"},
                                    {dirname(text("%s", morpion_binary)), "build"}};
    for (int i = 0; i < COUNT_OF(links); i++)
        require(symlink(links[i][0], text("%s/%s", scratch_directory(), links[i][1])) == 0 ||
                    errno == EEXIST,
                "cannot link %s", links[i][1]);
}

const char *docs_run_block(const Server *server, const char *page, const char *label) {
    const char *block = docs_block(page, label);
    const char *script = text_replace(block, PRINTED_ADDRESS, server->address);
    /* Another spelling of the address would reach whatever really listens there. */
    require(!strstr(script, ":8080"), "the block %s in %s must call the server " PRINTED_ADDRESS,
            label, page);
    const char *path = scratch_path(text("%s.sh", label));
    file_write(path, script);
    link_repository();
    Process *shell = process_start(WORDS("bash", "-e", "-o", "pipefail", path),
                                   WORDS("no_proxy=127.0.0.1", "NO_PROXY=127.0.0.1"));
    return expect_exit(shell, 0)->out;
}
