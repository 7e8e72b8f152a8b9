#include "server/commands/remote_flags.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

static bool is_web_address(const char *url) {
    return !strstr(url, "://") || !strncasecmp(url, "http://", strlen("http://")) ||
           !strncasecmp(url, "https://", strlen("https://"));
}

static bool fits_in_a_header(const char *token) {
    while (isgraph((unsigned char)*token))
        token++;
    return !*token;
}

/* People paste the address with a slash, or with the API's own prefix. */
static char *site_root(const char *url) {
    char *root = memory_copy_text(url);
    size_t length = strlen(root), prefix = strlen("/v1");
    while (length && root[length - 1] == '/')
        root[--length] = '\0';
    if (length > prefix && !strcmp(root + length - prefix, "/v1"))
        root[length - prefix] = '\0';
    return root;
}

char *remote_flags_address(const Arguments *arguments, const char *flag) {
    const char *url = argument_text(arguments, flag);
    if (is_web_address(url))
        return site_root(url);
    command_fail(EXIT_USAGE, "--%s takes an http or https URL, not \"%s\"", flag, url);
    return NULL;
}

char *remote_flags_server(const Arguments *arguments) {
    return remote_flags_address(arguments, "server");
}

bool remote_flags_check_token(const Arguments *arguments) {
    const char *token = argument_text(arguments, "token");
    return !token || fits_in_a_header(token) ||
           command_fail(false, "--token holds a space or a character that no token has");
}
