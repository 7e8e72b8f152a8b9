/* `morpion bot` with proxies and name servers. */
#include <signal.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/shim.h"

enum { PATIENCE_MS = 60000 };

static Process *start_bot(const char *url, const char *const environment[]) {
    return process_start(
        WORDS(morpion_binary, "bot", "--server", url, "--token", "hush", "--", "cat"), environment);
}

static Process *start_behind_proxy(const char *url, const char *variable, int port) {
    return start_bot(
        url, WORDS(text("%s=http://127.0.0.1:%d", variable, port), "no_proxy=", "NO_PROXY="));
}

SERVER_TEST(bot_network, this_machine_is_never_reached_through_a_proxy) {
    const char *const hosts[] = {"127.0.0.1",
                                 "http://127.0.0.1",
                                 "http://127.1",
                                 "LocalHost",
                                 "http://site.localhost",
                                 "http://0.0.0.0",
                                 "http://[::ffff:127.0.0.1]"};
    int port, proxy = raw_listen(&port);
    for (int i = 0; i < COUNT_OF(hosts); i++) {
        Process *bot = start_behind_proxy(text("%s:%d", hosts[i], server->port),
                                          i % 2 ? "all_proxy" : "http_proxy", port);
        expect_part(expect_exit(bot, 1)->err, "the token is refused");
    }
    close(proxy);
}

PROCESS_TEST(bot_network, another_is_reached_through_a_tunnel_that_hides_the_token) {
    int port, proxy = raw_listen(&port);
    Process *bot = start_behind_proxy("https://localhost.invalid", "https_proxy", port);
    int caller = raw_accept(proxy);
    shutdown(caller, SHUT_WR);
    const char *request = raw_read_reply(caller)->headers.data;
    expect_part(request, "CONNECT localhost.invalid:443 ");
    require(!strstr(request, "hush"), "the proxy has the token:\n%s", request);
    expect_part(expect_exit(bot, 1)->err, "cannot use the server");
    close(proxy);
}

PROCESS_TEST(bot_network, it_stops_without_waiting_for_a_name_server) {
    ServerOptions shim = {0};
    atomic_int *waiting = shim_attach(&shim, STALLED_RESOLVER_LIBRARY, sizeof *waiting);
    Process *bot =
        start_bot("http://morpion.invalid", WORDS(shim.environment[0], shim.environment[1],
                                                  shim.environment[2], "no_proxy=*"));
    for (long start_ms = now_ms(); !*waiting; sleep_ms(5))
        require(now_ms() - start_ms < PATIENCE_MS, "the bot looks up no name");
    kill(bot->pid, SIGTERM);
    expect_exit(bot, 0);
}
