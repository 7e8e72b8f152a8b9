/* A program that plays its first legal move at once, in either protocol, so that what is left to
 * measure is whatever runs it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static const char LIST[] = "\"legal_moves\":[\"";
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        const char *list = strstr(line, LIST);
        if (list)
            printf("%.*s\n", (int)strcspn(list + strlen(LIST), "\""), list + strlen(LIST));
        long count = !list && fgets(line, sizeof line, stdin) ? strtol(line, NULL, 10) : 0;
        for (long i = 0; i < count && fgets(line, sizeof line, stdin); i++)
            if (!i)
                fputs(line, stdout);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
