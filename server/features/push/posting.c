#include "server/features/push/posting.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "api/emit.h"
#include "common/now.h"
#include "server/base/secrets.h"
#include "server/base/task.h"

/* Those of Chrome (two), Firefox, Safari and Edge. */
static const char USUAL_SERVICES[] = "fcm.googleapis.com,jmt17.google.com,"
                                     "*.push.services.mozilla.com,*.push.apple.com,"
                                     "*.notify.windows.com";

enum {
    TOKEN_LIFE_S = 12 * 3600, /* a service refuses one that lasts over a day */
    TOKEN_USE_S = TOKEN_LIFE_S / 2,
    KEPT_TOKENS = 32,
    LONGEST_TOPIC = 32,
};

/* An Authorization header. It is used again, so that a service need not check each message's. */
typedef struct {
    char audience[ORIGIN_SIZE], public_key[PUBLIC_KEY_TEXT_SIZE];
    int64_t made_s;
    Buffer header;
} Authorization;

static struct {
    UrlParts public_url;
    Destinations destinations;
    Courier *courier;
    /* Only the courier's thread uses these. */
    Authorization authorizations[KEPT_TOKENS];
    unsigned made_count;
} push;

/* Browsers offer push only to these. */
static bool is_secure(const UrlParts *url) {
    return url->is_https || !strcasecmp(url->host, "localhost") ||
           !strcmp(url->host, "127.0.0.1") || !strcmp(url->host, "::1");
}

bool push_start(const char *public_url, const char *allowed, char error[STORE_ERROR_SIZE]) {
    if (!destinations_parse(allowed ? allowed : USUAL_SERVICES, &push.destinations)) {
        snprintf(error, STORE_ERROR_SIZE,
                 "--push-allow takes hosts, blocks and the word public, as in "
                 "*.push.example.org,10.0.0.0/8, not \"%s\"",
                 allowed ? allowed : USUAL_SERVICES);
        return false;
    }
    push.destinations.is_strict = !allowed;
    if (!public_url)
        return true;
    if (!url_read(public_url, &push.public_url) || !push.public_url.is_only_origin ||
        !is_secure(&push.public_url)) {
        snprintf(error, STORE_ERROR_SIZE,
                 "--public-url takes the https address at which players open the site, without a "
                 "path, as in https://games.example.org, not \"%s\"",
                 public_url);
        return false;
    }
    push.courier = courier_start("push-courier", &push.destinations);
    return true;
}

bool push_is_on(void) {
    return push.courier;
}

void push_stop(void) {
    courier_stop(push.courier);
}

void push_free(void) {
    courier_free(push.courier);
    for (int i = 0; i < KEPT_TOKENS; i++)
        buffer_free(&push.authorizations[i].header);
}

const char *push_public_url(void) {
    return push.public_url.origin;
}

const Destinations *push_destinations(void) {
    return &push.destinations;
}

static bool make_authorization(Authorization *made, const KeyPair *key, const char *audience,
                               int64_t now_s) {
    Buffer claims = {0};
    emit_object(&claims, NULL);
    emit_text(&claims, "aud", audience);
    emit_integer(&claims, "exp", now_s + TOKEN_LIFE_S);
    emit_text(&claims, "sub", push_public_url());
    emit_object_end(&claims);
    buffer_free(&made->header);
    buffer_text(&made->header, "vapid t=");
    bool is_signed = crypto_sign_token(key, claims.data, &made->header);
    buffer_format(&made->header, ", k=%s", key->public_key);
    buffer_free(&claims);
    snprintf(made->audience, sizeof made->audience, "%s", audience);
    memcpy(made->public_key, key->public_key, sizeof made->public_key);
    made->made_s = is_signed ? now_s : 0;
    return is_signed;
}

/* NULL if it cannot be signed. */
static const char *authorization_for(const KeyPair *key, const char *audience) {
    int64_t now_s = now_wall_ms() / 1000;
    for (int i = 0; i < KEPT_TOKENS; i++) {
        const Authorization *kept = &push.authorizations[i];
        if (!strcmp(kept->audience, audience) && !strcmp(kept->public_key, key->public_key) &&
            llabs(now_s - kept->made_s) < TOKEN_USE_S)
            return kept->header.data;
    }
    Authorization *oldest = &push.authorizations[push.made_count++ % KEPT_TOKENS];
    return make_authorization(oldest, key, audience, now_s) ? oldest->header.data : NULL;
}

static bool pack(Parcel *parcel) {
    const Post *post = CONTAINER_OF(parcel, Post, parcel);
    const BrowserKeys *keys = &post->subscription.keys;
    UrlParts endpoint;
    const char *authorization = url_read(parcel->url, &endpoint)
                                    ? authorization_for(&post->site_key, endpoint.origin)
                                    : NULL;
    if (!authorization || !crypto_encrypt(keys, post->message.data, &parcel->body))
        return false;
    /* The service can read the topic. A match's id would tell it who plays whom. */
    char topic[RECORD_DIGEST_SIZE], life_s[24];
    secret_digest((const char *[]){keys->auth_secret, post->topic, NULL}, topic);
    topic[LONGEST_TOPIC] = '\0';
    snprintf(life_s, sizeof life_s, "%lld", (long long)((post->life_ms + 999) / 1000));
    parcel_add_header(parcel, "Authorization", authorization);
    parcel_add_header(parcel, "Content-Type", "application/octet-stream");
    parcel_add_header(parcel, "Content-Encoding", "aes128gcm");
    parcel_add_header(parcel, "TTL", life_s);
    parcel_add_header(parcel, "Topic", topic);
    parcel_add_header(parcel, "Urgency", post->is_urgent ? "high" : "normal");
    return true;
}

bool push_has_room_for(const Subscription *subscription) {
    return courier_has_room(push.courier,
                            subscription->failures ? RECEIVER_FAILING : RECEIVER_WELL);
}

void push_send(Post *post) {
    post->parcel.url = post->subscription.endpoint;
    post->parcel.pack = pack;
    courier_send(push.courier, &post->parcel);
}
