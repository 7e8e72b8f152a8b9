/* The short code of a slip, which a child types in place of its token: "K7QD-M3XTC-9WHF".
 *
 * It has 13 characters of 24 kinds, which makes 59.6 bits. None looks like another, and there is no
 * vowel with which to spell a word. Only its hash is stored, in the row of the slip's token, so it
 * ends when that does. */
#ifndef MORPION_SERVER_SITE_PLAYERS_CODES_H
#define MORPION_SERVER_SITE_PLAYERS_CODES_H

#include "api/problem.h"
#include "db/records.h"

typedef struct {
    char text[16]; /* as it is printed: in capitals, with its two dashes */
} Code;

/* Always the same for a token, so that a repeated request can give both again. Nothing of the token
 * can be told from it. */
Code code_of_token(const char *token);
/* Forgives the case, spaces and dashes, and a letter typed for the digit that it looks like. False
 * has set a problem of the field "code", which does not quote the text. */
bool code_read(const char *typed, Code *code, Problem *problem);
void code_hash(const Code *code, char hash[RECORD_DIGEST_SIZE]);

#endif
