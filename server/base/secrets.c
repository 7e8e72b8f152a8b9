#include "server/base/secrets.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "api/passwords.h"
#include "api/unicode.h"
#include "common/memory.h"

/* OWASP's setting for Argon2id. A hash records its own cost, so this may rise later. */
enum { PASSWORD_PASSES = 2, PASSWORD_MEMORY_BYTES = 19 * 1024 * 1024 };

_Static_assert(RECORD_PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES, "room for a hash");

void secret_new_id(char id[RECORD_ID_SIZE]) {
    static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    uint32_t bits[RECORD_ID_SIZE - 1];
    randombytes_buf(bits, sizeof bits);
    /* A letter comes first, or a spreadsheet could take the id for a number. */
    for (int i = 0; i < RECORD_ID_SIZE - 1; i++)
        id[i] = ALPHABET[bits[i] % (i ? 62 : 52)];
    id[RECORD_ID_SIZE - 1] = '\0';
}

uint32_t secret_draw(void *context, uint32_t bound) {
    (void)context;
    return randombytes_uniform(bound);
}

static void encode(const unsigned char bytes[32], char text[RECORD_DIGEST_SIZE]) {
    sodium_bin2base64(text, RECORD_DIGEST_SIZE, bytes, 32,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

static void hash_texts(const char *const *texts, unsigned char *bytes, size_t size) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, size);
    for (; *texts; texts++)
        crypto_generichash_update(&state, (const unsigned char *)*texts, strlen(*texts) + 1);
    crypto_generichash_final(&state, bytes, size);
}

void secret_digest(const char *const *texts, char digest[RECORD_DIGEST_SIZE]) {
    unsigned char bytes[32];
    hash_texts(texts, bytes, sizeof bytes);
    encode(bytes, digest);
}

/* It lets scanners spot a leaked token, and keeps one from looking like a flag. */
static const char TOKEN_PREFIX[] = "mrp_";
_Static_assert(sizeof TOKEN_PREFIX - 1 + RECORD_DIGEST_SIZE <= TOKEN_SIZE, "room for a token");

void secret_sha256(const char *bytes, size_t size, char sha256[RECORD_SHA256_SIZE]) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)bytes, size);
    sodium_bin2hex(sha256, RECORD_SHA256_SIZE, digest, sizeof digest);
}

void secret_new_token(char token[TOKEN_SIZE]) {
    unsigned char bytes[32];
    randombytes_buf(bytes, sizeof bytes);
    encode(bytes, stpcpy(token, TOKEN_PREFIX));
}

void secret_derive_token(const char *parent, const char *nonce, char token[TOKEN_SIZE]) {
    const char *const texts[] = {parent, "derived token", nonce, NULL};
    secret_digest(texts, stpcpy(token, TOKEN_PREFIX));
}

void secret_derive_bytes(const char *parent, const char *purpose, void *bytes, size_t size) {
    hash_texts((const char *[]){parent, "derived bytes", purpose, NULL}, bytes, size);
}

void secret_hash_token(const char *token, char hash[RECORD_DIGEST_SIZE]) {
    Span bare = unicode_trim(token, strlen(token));
    /* A blank one stays as it is, or any blank would pass for a blank admin token. */
    char *trimmed = bare.size && bare.size < strlen(token) ? memory_new(bare.size + 1) : NULL;
    secret_digest((const char *[]){trimmed ? memcpy(trimmed, bare.bytes, bare.size) : token, NULL},
                  hash);
    free(trimmed);
}

bool secret_hash_password(const char *password, char hash[RECORD_PASSWORD_HASH_SIZE]) {
    Spellings spellings = password_spellings(password);
    const char *normal = spellings.items[0];
    bool hashed = crypto_pwhash_argon2id_str(hash, normal, strlen(normal), PASSWORD_PASSES,
                                             PASSWORD_MEMORY_BYTES) == 0;
    password_spellings_free(&spellings);
    return hashed;
}

bool secret_check_password(const char *password, const char *hash) {
    Spellings spellings = password_spellings(password);
    bool fits = false;
    for (int i = 0; i < spellings.count && !fits; i++)
        fits = crypto_pwhash_argon2id_str_verify(hash, spellings.items[i],
                                                 strlen(spellings.items[i])) == 0;
    password_spellings_free(&spellings);
    return fits;
}
