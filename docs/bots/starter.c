/* A program for the json protocol. It plays both games, at random: make choose_move better.
 *
 * Each turn, one line of JSON arrives with the whole match, and the program prints its move.
 * Print nothing else with printf. For notes to yourself, use fprintf(stderr, ...).
 *
 * To try it: morpion arena starter.c level:1 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_TEXTS = 4096, TEXT_SIZE = 32, LINE_SIZE = 1 << 18 };

typedef struct {
    char items[MOST_TEXTS][TEXT_SIZE];
    int count;
} Texts;

typedef struct {
    Texts legal_moves; /* all that you may play now, such as "e5" */
    Texts moves;       /* all that were played so far */
    Texts grid;        /* the board's rows from the top, with x, o, and . for an empty square */
    char you;          /* your side: 'x' or 'o' */
} Match;

/* Your work goes here. It must return one of the legal moves. */
static const char *choose_move(const Match *match) {
    return match->legal_moves.items[rand() % match->legal_moves.count];
}

/* The rest reads the JSON, and you need not change it. */

/* Where the value of the member with this name begins. */
static const char *find_value(const char *line, const char *name) {
    char label[TEXT_SIZE];
    snprintf(label, sizeof label, "\"%s\":", name);
    const char *found = strstr(line, label);
    if (!found) {
        fprintf(stderr, "The match has no %s. Is the protocol json?\n", name);
        exit(1);
    }
    return found + strlen(label);
}

/* Reads a list of texts, such as ["a1","b2"]. */
static void read_texts(const char *line, const char *name, Texts *texts) {
    const char *at = find_value(line, name);
    const char *end = strchr(at, ']');
    texts->count = 0;
    while ((at = strchr(at, '"')) && at < end && texts->count < MOST_TEXTS) {
        int length = (int)strcspn(at + 1, "\"");
        snprintf(texts->items[texts->count++], TEXT_SIZE, "%.*s", length, at + 1);
        at += length + 2;
    }
}

int main(void) {
    static char line[LINE_SIZE];
    static Match match;
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    srand((unsigned)now.tv_nsec);

    while (fgets(line, sizeof line, stdin)) {
        read_texts(line, "legal_moves", &match.legal_moves);
        read_texts(line, "moves", &match.moves);
        read_texts(line, "grid", &match.grid);
        if (match.legal_moves.count < 1)
            break;
        match.you = *strpbrk(find_value(line, "you"), "xo");
        printf("%s\n", choose_move(&match));
        fflush(stdout); /* or the move would wait in a buffer, and your time would run out */
    }
    return 0;
}
