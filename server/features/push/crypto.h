/* The cryptography of Web Push, all from OpenSSL. Keys are on the curve P-256, and are written in
 * base64url, as browsers write them. Each call takes a fraction of a millisecond, which is too long
 * for the writer or an HTTP loop. */
#ifndef MORPION_SERVER_FEATURES_PUSH_CRYPTO_H
#define MORPION_SERVER_FEATURES_PUSH_CRYPTO_H

#include "common/buffer.h"

/* With the final NUL, and room for the padding that some clients add. */
enum { PUBLIC_KEY_TEXT_SIZE = 89, PRIVATE_KEY_TEXT_SIZE = 45, SECRET_TEXT_SIZE = 25 };
enum { SALT_SIZE = 16 };

typedef struct {
    char public_key[PUBLIC_KEY_TEXT_SIZE], private_key[PRIVATE_KEY_TEXT_SIZE];
} KeyPair;

/* What a browser gives, so that only it can read its messages. */
typedef struct {
    char public_key[PUBLIC_KEY_TEXT_SIZE], auth_secret[SECRET_TEXT_SIZE];
} BrowserKeys;

bool crypto_new_key_pair(KeyPair *pair);
bool crypto_is_public_key(const char *text);
bool crypto_is_auth_secret(const char *text);

/* Adds a request's body to `out` (RFC 8291). */
bool crypto_encrypt(const BrowserKeys *browser, const char *message, Buffer *out);
/* The same with the key pair and the salt given. Neither may ever be used twice. */
bool crypto_encrypt_with(const BrowserKeys *browser, const KeyPair *own,
                         const unsigned char salt[SALT_SIZE], const char *message, Buffer *out);

/* Adds a JSON Web Token with these claims to `out`, signed with ES256 (RFC 8292). */
bool crypto_sign_token(const KeyPair *pair, const char *claims, Buffer *out);

#endif
