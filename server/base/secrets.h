/* Ids, tokens, digests and passwords, all from libsodium. */
#ifndef MORPION_SERVER_BASE_SECRETS_H
#define MORPION_SERVER_BASE_SECRETS_H

#include "db/records.h"

enum { TOKEN_SIZE = 48 };

/* Letters and digits only, so that an id is safe in a URL, a shell and a spreadsheet. */
void secret_new_id(char id[RECORD_ID_SIZE]);
/* Fair, from 0 to bound - 1. It has the shape of an OptionsDraw, and needs no context. */
uint32_t secret_draw(void *context, uint32_t bound);

/* Of a list of texts that ends with NULL. */
void secret_digest(const char *const *texts, char digest[RECORD_DIGEST_SIZE]);
/* Of a file, in hexadecimal, as sha256sum prints it. */
void secret_sha256(const char *bytes, size_t size, char sha256[RECORD_SHA256_SIZE]);

void secret_new_token(char token[TOKEN_SIZE]);
/* A token that only the holder of `parent` can work out again, given the same `nonce`. */
void secret_derive_token(const char *parent, const char *nonce, char token[TOKEN_SIZE]);
/* Likewise up to 64 bytes, and at least 16, which differ for each `purpose`. */
void secret_derive_bytes(const char *parent, const char *purpose, void *bytes, size_t size);
/* Tokens are long and random, so a fast hash hides them as well as a slow one would. Outer
 * spaces, which come along when one is pasted, do not count. */
void secret_hash_token(const char *token, char hash[RECORD_DIGEST_SIZE]);

/* Argon2id; both are slow on purpose. Hashing fails only for lack of memory. Checking may take
 * a hash for each of the password's spellings. */
bool secret_hash_password(const char *password, char hash[RECORD_PASSWORD_HASH_SIZE]);
bool secret_check_password(const char *password, const char *hash);

#endif
