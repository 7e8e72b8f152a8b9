/* A message is encrypted in four steps, which RFC 8291 sets out in its section 3.4:
 *
 * 1. We make a key pair for this message alone. With the browser's public key it gives a secret,
 *    which the browser can work out too.
 * 2. That is mixed with the browser's auth secret, which its push service never sees.
 * 3. From the result and a random salt come a key and a nonce for AES-GCM.
 * 4. The body is the salt and our public key, in the clear, and then one encrypted record. */
#include "server/features/push/crypto.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/param_build.h>
#include <sodium.h>

#define CURVE "prime256v1"
#define BASE64URL sodium_base64_VARIANT_URLSAFE_NO_PADDING

enum {
    NUMBER_SIZE = 32,
    POINT_SIZE = 1 + 2 * NUMBER_SIZE,
    AUTH_SIZE = 16,
    AES_KEY_SIZE = 16,
    NONCE_SIZE = 12,
    TAG_SIZE = 16,
    RECORD_SIZE = 4096,
    HEADER_SIZE = SALT_SIZE + 4 + 1 + POINT_SIZE,
    LAST_RECORD_MARK = 2,
    /* A push service need take no body that is longer than a record. */
    LONGEST_MESSAGE = RECORD_SIZE - HEADER_SIZE - 1 - TAG_SIZE,
    LONGEST_DER_SIGNATURE = 72,
};

typedef struct {
    const void *start;
    size_t size;
} Bytes;

#define BYTES_OF(array) ((Bytes){array, sizeof(array)})

/* False unless it holds exactly so many bytes. */
static bool decode(const char *text, unsigned char *bytes, size_t size) {
    size_t found;
    return !sodium_base642bin(bytes, size, text, strlen(text), "=", &found, NULL, BASE64URL) &&
           found == size;
}

static void add_encoded(Buffer *out, const void *bytes, size_t size) {
    size_t room = sodium_base64_encoded_len(size, BASE64URL);
    buffer_grow(out, room);
    out->size += strlen(sodium_bin2base64(out->data + out->size, room, bytes, size, BASE64URL));
}

/* `private_key` may be NULL. The result is NULL unless the point is on the curve. */
static EVP_PKEY *read_key(const char *public_key, const char *private_key) {
    unsigned char point[POINT_SIZE], secret[NUMBER_SIZE];
    if (!decode(public_key, point, sizeof point) || point[0] != POINT_CONVERSION_UNCOMPRESSED ||
        (private_key && !decode(private_key, secret, sizeof secret)))
        return NULL;
    BIGNUM *number = private_key ? BN_bin2bn(secret, sizeof secret, NULL) : NULL;
    OSSL_PARAM_BLD *list = OSSL_PARAM_BLD_new();
    bool is_listed =
        list && OSSL_PARAM_BLD_push_utf8_string(list, OSSL_PKEY_PARAM_GROUP_NAME, CURVE, 0) &&
        OSSL_PARAM_BLD_push_octet_string(list, OSSL_PKEY_PARAM_PUB_KEY, point, sizeof point) &&
        (!number || OSSL_PARAM_BLD_push_BN(list, OSSL_PKEY_PARAM_PRIV_KEY, number));
    OSSL_PARAM *parameters = is_listed ? OSSL_PARAM_BLD_to_param(list) : NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *key = NULL;
    if (parameters && context && EVP_PKEY_fromdata_init(context) > 0)
        EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parameters);
    EVP_PKEY_CTX_free(context);
    OSSL_PARAM_free(parameters);
    OSSL_PARAM_BLD_free(list);
    BN_clear_free(number);
    return key;
}

bool crypto_new_key_pair(KeyPair *pair) {
    unsigned char point[POINT_SIZE], secret[NUMBER_SIZE];
    BIGNUM *number = NULL;
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", CURVE);
    bool is_made = key &&
                   EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, point,
                                                   sizeof point, &(size_t){0}) &&
                   EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_PRIV_KEY, &number) &&
                   BN_bn2binpad(number, secret, sizeof secret) > 0;
    if (is_made) {
        sodium_bin2base64(pair->public_key, sizeof pair->public_key, point, sizeof point,
                          BASE64URL);
        sodium_bin2base64(pair->private_key, sizeof pair->private_key, secret, sizeof secret,
                          BASE64URL);
    }
    BN_clear_free(number);
    EVP_PKEY_free(key);
    return is_made;
}

bool crypto_is_public_key(const char *text) {
    EVP_PKEY *key = read_key(text, NULL);
    bool is_key = key;
    EVP_PKEY_free(key);
    return is_key;
}

bool crypto_is_auth_secret(const char *text) {
    return decode(text, (unsigned char[AUTH_SIZE]){0}, AUTH_SIZE);
}

static bool agree_on_secret(const KeyPair *own, const char *other_public_key,
                            unsigned char secret[NUMBER_SIZE]) {
    EVP_PKEY *ours = read_key(own->public_key, own->private_key);
    EVP_PKEY *theirs = read_key(other_public_key, NULL);
    EVP_PKEY_CTX *context = ours && theirs ? EVP_PKEY_CTX_new_from_pkey(NULL, ours, NULL) : NULL;
    bool is_done = context && EVP_PKEY_derive_init(context) > 0 &&
                   EVP_PKEY_derive_set_peer(context, theirs) > 0 &&
                   EVP_PKEY_derive(context, secret, &(size_t){NUMBER_SIZE}) > 0;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(theirs);
    EVP_PKEY_free(ours);
    return is_done;
}

/* HKDF with SHA-256. */
static bool derive(Bytes salt, Bytes secret, Bytes info, unsigned char *out, size_t size) {
    const OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char[]){"SHA256"}, 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_SALT, (void *)salt.start, salt.size),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, (void *)secret.start, secret.size),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_INFO, (void *)info.start, info.size),
        OSSL_PARAM_construct_end(),
    };
    EVP_KDF *method = EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(method);
    bool is_done = context && EVP_KDF_derive(context, out, size, parameters) > 0;
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(method);
    return is_done;
}

static bool add_record(const unsigned char key[AES_KEY_SIZE], const unsigned char nonce[NONCE_SIZE],
                       const char *message, Buffer *out) {
    unsigned char record[RECORD_SIZE];
    int size = (int)strlen(message) + 1;
    memcpy(record, message, (size_t)size);
    record[size - 1] = LAST_RECORD_MARK;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    bool is_done = context && EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), NULL, key, nonce) &&
                   EVP_EncryptUpdate(context, record, &(int){0}, record, size) &&
                   EVP_EncryptFinal_ex(context, record + size, &(int){0}) &&
                   EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_SIZE, record + size) > 0;
    EVP_CIPHER_CTX_free(context);
    if (is_done)
        buffer_add(out, (const char *)record, (size_t)size + TAG_SIZE);
    return is_done;
}

bool crypto_encrypt_with(const BrowserKeys *browser, const KeyPair *own,
                         const unsigned char salt[SALT_SIZE], const char *message, Buffer *out) {
    /* The final NUL of each of these three texts counts. */
    struct {
        char label[sizeof "WebPush: info"];
        unsigned char theirs[POINT_SIZE], ours[POINT_SIZE];
    } info = {"WebPush: info"};
    static const char KEY_INFO[] = "Content-Encoding: aes128gcm";
    static const char NONCE_INFO[] = "Content-Encoding: nonce";

    unsigned char auth[AUTH_SIZE], agreed[NUMBER_SIZE], mixed[NUMBER_SIZE];
    unsigned char key[AES_KEY_SIZE], nonce[NONCE_SIZE];
    Bytes salt_bytes = {salt, SALT_SIZE};
    if (strlen(message) > LONGEST_MESSAGE || !decode(browser->auth_secret, auth, AUTH_SIZE) ||
        !decode(browser->public_key, info.theirs, POINT_SIZE) ||
        !decode(own->public_key, info.ours, POINT_SIZE) ||
        !agree_on_secret(own, browser->public_key, agreed) ||
        !derive(BYTES_OF(auth), BYTES_OF(agreed), (Bytes){&info, sizeof info}, mixed,
                sizeof mixed) ||
        !derive(salt_bytes, BYTES_OF(mixed), BYTES_OF(KEY_INFO), key, sizeof key) ||
        !derive(salt_bytes, BYTES_OF(mixed), BYTES_OF(NONCE_INFO), nonce, sizeof nonce))
        return false;

    /* The record's size in four bytes, and the key's in one. */
    static const char SIZES[] = {0, 0, RECORD_SIZE / 256, 0, POINT_SIZE};
    buffer_add(out, (const char *)salt, SALT_SIZE);
    buffer_add(out, SIZES, sizeof SIZES);
    buffer_add(out, (const char *)info.ours, POINT_SIZE);
    return add_record(key, nonce, message, out);
}

bool crypto_encrypt(const BrowserKeys *browser, const char *message, Buffer *out) {
    KeyPair own;
    unsigned char salt[SALT_SIZE];
    randombytes_buf(salt, sizeof salt);
    return crypto_new_key_pair(&own) && crypto_encrypt_with(browser, &own, salt, message, out);
}

/* OpenSSL gives a signature in DER, but a token wants its two numbers side by side. */
static bool sign(const KeyPair *pair, Bytes text, unsigned char numbers[2 * NUMBER_SIZE]) {
    unsigned char der[LONGEST_DER_SIGNATURE];
    size_t size = sizeof der;
    EVP_PKEY *key = read_key(pair->public_key, pair->private_key);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool is_signed = key && context &&
                     EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, key) > 0 &&
                     EVP_DigestSign(context, der, &size, text.start, text.size) > 0;
    ECDSA_SIG *signature =
        is_signed ? d2i_ECDSA_SIG(NULL, &(const unsigned char *){der}, (long)size) : NULL;
    bool is_done =
        signature && BN_bn2binpad(ECDSA_SIG_get0_r(signature), numbers, NUMBER_SIZE) > 0 &&
        BN_bn2binpad(ECDSA_SIG_get0_s(signature), numbers + NUMBER_SIZE, NUMBER_SIZE) > 0;
    ECDSA_SIG_free(signature);
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return is_done;
}

bool crypto_sign_token(const KeyPair *pair, const char *claims, Buffer *out) {
    static const char HEADER[] = "{\"typ\":\"JWT\",\"alg\":\"ES256\"}";
    unsigned char signature[2 * NUMBER_SIZE];
    size_t start = out->size;
    add_encoded(out, HEADER, strlen(HEADER));
    buffer_text(out, ".");
    add_encoded(out, claims, strlen(claims));
    if (!sign(pair, (Bytes){out->data + start, out->size - start}, signature))
        return false;
    buffer_text(out, ".");
    add_encoded(out, signature, sizeof signature);
    return true;
}
