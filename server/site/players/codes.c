#include "server/site/players/codes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"
#include "server/base/secrets.h"

/* As each kind is printed. */
static const char SLIP_SHAPE[] = "....-.....-....", RECOVERY_SHAPE[] = "....-....-....-....";
enum { SLIP_LENGTH = 13, RECOVERY_LENGTH = 16 };

/* Hashes of codes are stored, so none of this may change. */
static const char ALPHABET[] = "23456789CDFHJKMNPQRTVWXY";
/* What may be typed by mistake, and below each what was meant. */
static const char MISTAKEN[] = "ZSGBU";
static const char MEANT[] = "2568V";

static Code in_shape(const char *shape, const char *characters) {
    Code code = {0};
    for (int i = 0; shape[i]; i++)
        code.text[i] = (char)(shape[i] == '-' ? '-' : *characters++);
    return code;
}

Code code_of_token(const char *token) {
    uint32_t numbers[SLIP_LENGTH];
    secret_derive_bytes(token, "code", numbers, sizeof numbers);
    char characters[SLIP_LENGTH];
    for (int i = 0; i < SLIP_LENGTH; i++)
        characters[i] = ALPHABET[numbers[i] % strlen(ALPHABET)];
    return in_shape(SLIP_SHAPE, characters);
}

Code code_for_recovery(void) {
    char characters[RECOVERY_LENGTH];
    for (int i = 0; i < RECOVERY_LENGTH; i++)
        characters[i] = ALPHABET[secret_draw(NULL, sizeof ALPHABET - 1)];
    return in_shape(RECOVERY_SHAPE, characters);
}

typedef struct {
    char characters[RECOVERY_LENGTH]; /* the first of them */
    int count;
    bool is_in_alphabet;
} Typing;

static Typing read_typing(const char *typed) {
    /* A phone may have put in an accent, a long dash or a wide letter. */
    char *plain = unicode_plain(typed);
    Typing typing = {.is_in_alphabet = true};
    for (const char *at = plain; *at; at++) {
        if (!isalnum((unsigned char)*at))
            continue;
        char character = (char)toupper((unsigned char)*at);
        const char *mistaken = strchr(MISTAKEN, character);
        if (mistaken)
            character = MEANT[mistaken - MISTAKEN];
        typing.is_in_alphabet = typing.is_in_alphabet && strchr(ALPHABET, character);
        if (typing.count < RECOVERY_LENGTH)
            typing.characters[typing.count] = character;
        typing.count++;
    }
    free(plain);
    return typing;
}

bool code_read(const char *typed, Code *code, Problem *problem) {
    Typing typing = read_typing(typed);
    if (typing.count != SLIP_LENGTH)
        return problem_field(problem, "code",
                             "A slip's code has %d letters and digits, and this has %d.",
                             SLIP_LENGTH, typing.count);
    if (!typing.is_in_alphabet)
        return problem_field(problem, "code",
                             "No code has 0, 1, A, E, I, L or O in it. Look at the slip again.");
    *code = in_shape(SLIP_SHAPE, typing.characters);
    return true;
}

bool code_read_recovery(const char *typed, Code *code) {
    Typing typing = read_typing(typed);
    *code = in_shape(RECOVERY_SHAPE, typing.characters);
    return typing.count == RECOVERY_LENGTH && typing.is_in_alphabet;
}

void code_hash(const Code *code, char hash[RECORD_DIGEST_SIZE]) {
    secret_digest((const char *[]){"code", code->text, NULL}, hash);
}
