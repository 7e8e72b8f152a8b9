/* The documentation's examples, run as printed. */
#include "tests/support/harness.h"

SERVER_TEST(examples, the_readme_plays_a_match) {
    const char *output = docs_run_block(server, "README.md", "first-match");
    require(strstr(output, "wins"), "nobody wins in:\n%s", output);
    expect_json(get(anonymous(server), "/v1/matches?status=finished"), 200, "{'items.#': 1}");
}
