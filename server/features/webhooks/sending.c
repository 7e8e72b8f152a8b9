#include "server/features/webhooks/sending.h"

#include <sodium.h>
#include <stdio.h>

#include "api/wording.h"
#include "common/now.h"
#include "server/base/task.h"

#define SECRET_PREFIX "whsec_"

enum { KEY_SIZE = crypto_auth_hmacsha256_KEYBYTES };

static Destinations destinations;
static Courier *courier;

bool webhooks_switch_on(const char *allowed) {
    if (destinations_parse(allowed, &destinations))
        courier = courier_start("courier", &destinations);
    return courier;
}

bool webhooks_are_on(void) {
    return courier;
}

void webhooks_stop(void) {
    courier_stop(courier);
}

void webhooks_free(void) {
    courier_free(courier);
}

bool webhooks_check_url(const char *url, Problem *problem) {
    char host[HOST_SIZE];
    UrlVerdict verdict = destinations_check_url(&destinations, url, host);
    if (verdict == URL_MALFORMED)
        return problem_field(problem, "url",
                             "\"url\" must be a whole address, as https://example.org/hook.");
    return verdict == URL_MAY_PASS ||
           problem_field(
               problem, "url",
               "This site sends no webhooks to %s. Its --webhook-allow says where they may go.",
               wording_quote(host).text);
}

void webhooks_new_secret(char secret[WEBHOOK_SECRET_SIZE]) {
    unsigned char key[KEY_SIZE];
    randombytes_buf(key, sizeof key);
    sodium_bin2base64(stpcpy(secret, SECRET_PREFIX), WEBHOOK_SECRET_SIZE - strlen(SECRET_PREFIX),
                      key, sizeof key, sodium_base64_VARIANT_ORIGINAL);
}

static bool sign(Parcel *parcel) {
    const Letter *letter = CONTAINER_OF(parcel, Letter, parcel);
    const Message *message = &letter->message;
    const char *secret = letter->webhook.secret + strlen(SECRET_PREFIX);
    unsigned char key[KEY_SIZE] = {0}, mac[crypto_auth_hmacsha256_BYTES];
    char seconds[24], signature[64] = "v1,";
    sodium_base642bin(key, sizeof key, secret, strlen(secret), NULL, NULL, NULL,
                      sodium_base64_VARIANT_ORIGINAL);
    snprintf(seconds, sizeof seconds, "%lld", (long long)(now_wall_ms() / 1000));
    Buffer content = {0};
    buffer_format(&content, "%s.%s.%s", message->id, seconds, message->body);
    crypto_auth_hmacsha256(mac, (const unsigned char *)content.data, content.size, key);
    buffer_free(&content);
    sodium_bin2base64(signature + strlen(signature), sizeof signature - strlen(signature), mac,
                      sizeof mac, sodium_base64_VARIANT_ORIGINAL);
    parcel_add_header(parcel, "Content-Type", "application/json");
    parcel_add_header(parcel, "webhook-id", message->id);
    parcel_add_header(parcel, "webhook-timestamp", seconds);
    parcel_add_header(parcel, "webhook-signature", signature);
    buffer_text(&parcel->body, message->body);
    return true;
}

bool webhooks_have_room_for(const Webhook *webhook) {
    if (webhook->failed_at > webhook->delivered_at)
        return courier_has_room(courier, RECEIVER_FAILING);
    return courier_has_room(courier, webhook->delivered_at ? RECEIVER_WELL : RECEIVER_UNTRIED);
}

void webhooks_send(Letter *letter) {
    letter->parcel.url = letter->webhook.url;
    letter->parcel.pack = sign;
    courier_send(courier, &letter->parcel);
}
