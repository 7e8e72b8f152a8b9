/* The short code of a slip, which a child types in place of its token: "K7QD-M3XTC-9WHF".
 *
 * It has 13 characters of 24 kinds, which makes 59.6 bits. None looks like another, and there is no
 * vowel with which to spell a word. Only its hash is stored, in the row of the slip's token, so it
 * ends when that does.
 *
 * A recovery code (recovery.h) is written in the same way. It may be kept for years, and outranks a
 * password, so it has 16 characters, which makes 73 bits: "K7QD-M3XT-9WHF-C2RV". */
#ifndef MORPION_SERVER_SITE_PLAYERS_CODES_H
#define MORPION_SERVER_SITE_PLAYERS_CODES_H

#include "api/problem.h"
#include "db/records.h"

typedef struct {
    char text[20]; /* as it is printed: in capitals, with its dashes */
} Code;

/* Always the same for a token, so that a repeated request can give both again. Nothing of the token
 * can be told from it. */
Code code_of_token(const char *token);
/* Forgives the case, spaces and dashes, and a letter typed for the digit that it looks like. False
 * has set a problem of the field "code", which does not quote the text. */
bool code_read(const char *typed, Code *code, Problem *problem);
void code_hash(const Code *code, char hash[RECORD_DIGEST_SIZE]);

Code code_for_recovery(void);
/* As forgiving as code_read. False if the text cannot be one. */
bool code_read_recovery(const char *typed, Code *code);

#endif
