/* A json program to hand in. It uses 40 ms of processor time on each move, and plays the first
 * legal one. Its trial is not what is measured, so there it answers at once. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { THOUGHT_MS = 40 };

int main(void) {
    static const char LIST[] = "\"legal_moves\":[\"";
    static char line[1 << 16];
    for (const char *list; fgets(line, sizeof line, stdin) && (list = strstr(line, LIST));) {
        clock_t end =
            strstr(line, "\"id\":\"trial\"") ? 0 : clock() + THOUGHT_MS * CLOCKS_PER_SEC / 1000;
        while (clock() < end)
            continue;
        printf("%.*s\n", (int)strcspn(list + strlen(LIST), "\""), list + strlen(LIST));
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
