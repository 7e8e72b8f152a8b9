#include "server/site/players/codes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"
#include "server/base/secrets.h"

enum { CODE_LENGTH = 13 };

/* Hashes of codes are stored, so none of this may change. */
static const char ALPHABET[] = "23456789CDFHJKMNPQRTVWXY";
/* What may be typed by mistake, and below each what was meant. */
static const char MISTAKEN[] = "ZSGBU";
static const char MEANT[] = "2568V";

static Code with_dashes(const char characters[CODE_LENGTH]) {
    Code code;
    snprintf(code.text, sizeof code.text, "%.4s-%.5s-%.4s", characters, characters + 4,
             characters + 9);
    return code;
}

Code code_of_token(const char *token) {
    uint32_t numbers[CODE_LENGTH];
    secret_derive_bytes(token, "code", numbers, sizeof numbers);
    char characters[CODE_LENGTH];
    for (int i = 0; i < CODE_LENGTH; i++)
        characters[i] = ALPHABET[numbers[i] % strlen(ALPHABET)];
    return with_dashes(characters);
}

bool code_read(const char *typed, Code *code, Problem *problem) {
    /* A phone may have put in an accent, a long dash or a wide letter. */
    char *plain = unicode_plain(typed);
    char characters[CODE_LENGTH];
    int count = 0;
    bool is_in_alphabet = true;
    for (const char *at = plain; *at; at++) {
        if (!isalnum((unsigned char)*at))
            continue;
        char character = (char)toupper((unsigned char)*at);
        const char *mistaken = strchr(MISTAKEN, character);
        if (mistaken)
            character = MEANT[mistaken - MISTAKEN];
        is_in_alphabet = is_in_alphabet && strchr(ALPHABET, character);
        if (count < CODE_LENGTH)
            characters[count] = character;
        count++;
    }
    free(plain);
    if (count != CODE_LENGTH)
        return problem_field(problem, "code",
                             "A slip's code has %d letters and digits, and this has %d.",
                             CODE_LENGTH, count);
    if (!is_in_alphabet)
        return problem_field(problem, "code",
                             "No code has 0, 1, A, E, I, L or O in it. Look at the slip again.");
    *code = with_dashes(characters);
    return true;
}

void code_hash(const Code *code, char hash[RECORD_DIGEST_SIZE]) {
    secret_digest((const char *[]){"code", code->text, NULL}, hash);
}
