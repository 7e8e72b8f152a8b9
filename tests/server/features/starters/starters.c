/* Downloading the starters. tests/building/ plays them. */
#include <string.h>

#include "tests/support/harness.h"

SERVER_TEST(starters, are_the_files_of_the_docs) {
    Reply *list = expect_json(get(anonymous(server), "/v1/starters"), 200,
                              "{'items.#': 6, 'items.0': {'language': 'python', "
                              "'filename': 'starter.py'}, 'items.3.filename': 'Starter.java'}");
    for (int i = 0; i < 6; i++) {
        const char *name = reply_text(list, text("items.%d.filename", i));
        Reply *file = expect_status(get(anonymous(server), "/v1/starters/%s", name), 200);
        expect_header(file, "Content-Type", "text/plain");
        expect_header(file, "Content-Disposition", text("attachment; filename=%s", name));
        require(file_equals(text(SOURCE_DIR "/docs/bots/%s", name),
                            (Bytes){file->body.data, file->body.size}),
                "%s differs", name);
    }
    Reply *other = get(anonymous(server), "/v1/starters/bot.py");
    expect_mention(expect_problem(other, 404, "not_found"), "detail", "GET /v1/starters");
}
