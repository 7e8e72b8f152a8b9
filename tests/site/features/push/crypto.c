/* The example of RFC 8291, section 5. */
#include <criterion/criterion.h>
#include <sodium.h>

#include "server/features/push/crypto.h"

static const BrowserKeys BROWSER = {
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    "BTBZMqHH6r4Tts7J_aSIgg"};
static const KeyPair SERVER = {
    "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8",
    "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"};
static const char SALT[] = "DGv6ra1nlYgDCS1FRnbzlw";
static const char MESSAGE[] = "When I grow up, I want to be a watermelon";
static const char BODY[] =
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
    "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
    "lcy4a-fN";

enum { BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING, KEY_OFFSET = SALT_SIZE + 5 };

Test(push_crypto, gives_the_standards_example) {
    unsigned char salt[SALT_SIZE];
    char text[2 * sizeof BODY];
    Buffer body = {0};
    cr_assert_eq(
        sodium_base642bin(salt, sizeof salt, SALT, strlen(SALT), NULL, NULL, NULL, BASE64URL), 0);
    cr_assert(crypto_encrypt_with(&BROWSER, &SERVER, salt, MESSAGE, &body));
    sodium_bin2base64(text, sizeof text, (unsigned char *)body.data, body.size, BASE64URL);
    cr_assert_str_eq(text, BODY);
    buffer_free(&body);
}

Test(push_crypto, each_message_has_its_own_salt_and_key) {
    Buffer one = {0}, other = {0};
    cr_assert(sodium_init() >= 0);
    cr_assert(crypto_encrypt(&BROWSER, MESSAGE, &one) && crypto_encrypt(&BROWSER, MESSAGE, &other));
    cr_assert_arr_neq(one.data, other.data, SALT_SIZE);
    cr_assert_arr_neq(one.data + KEY_OFFSET, other.data + KEY_OFFSET, 65);
    buffer_free(&one);
    buffer_free(&other);
}

Test(push_crypto, a_body_has_4096_bytes_at_most) {
    static char message[4096];
    Buffer body = {0};
    cr_assert(sodium_init() >= 0);
    memset(message, 'a', 3993);
    cr_assert(crypto_encrypt(&BROWSER, message, &body));
    cr_assert_eq(body.size, 4096);
    message[3993] = 'a';
    cr_assert_not(crypto_encrypt(&BROWSER, message, &body));
    buffer_free(&body);
}

Test(push_crypto, a_point_off_the_curve_is_no_key) {
    BrowserKeys changed = BROWSER;
    cr_assert(crypto_is_public_key(changed.public_key));
    changed.public_key[60]++;
    cr_assert_not(crypto_is_public_key(changed.public_key));
    cr_assert_not(crypto_encrypt(&changed, MESSAGE, &(Buffer){0}));
}
