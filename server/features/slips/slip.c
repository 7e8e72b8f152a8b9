#include "server/features/slips/slip.h"

#include <qrencode.h>
#include <stdio.h>
#include <strings.h>

#include "db/tokens.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/site/players/spare_tokens.h"

Slip slip_of_token(const char *token, const char *tournament_id) {
    Slip slip = {.code = code_of_token(token), .record.origin = ORIGIN_SLIP};
    snprintf(slip.token, sizeof slip.token, "%s", token);
    secret_hash_token(token, slip.record.hash);
    code_hash(&slip.code, slip.record.code_hash);
    snprintf(slip.record.slip_of, sizeof slip.record.slip_of, "%s", tournament_id);
    return slip;
}

Slip slip_new(const char *tournament_id) {
    char token[TOKEN_SIZE];
    secret_new_token(token);
    return slip_of_token(token, tournament_id);
}

void slip_store(Txn *txn, const Slip *slip, const Person *person, bool is_spare) {
    TokenRecord record = slip->record;
    record.player = person->key;
    record.is_spare = is_spare;
    if (is_spare)
        spare_tokens_make_room(txn, person);
    store_add_token(txn->store, &record, "", txn->now_at);
}

/* The token is in the fragment, which no browser sends to a server or a log. */
Buffer slip_link(const Slip *slip, const char *host, const char *scheme) {
    static const char HOST_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]";
    Buffer link = {0};
    if (host && *host && !host[strspn(host, HOST_CHARACTERS)] && strlen(host) < 256)
        buffer_format(&link, "%s://%s", scheme && !strcasecmp(scheme, "https") ? "https" : "http",
                      host);
    buffer_format(&link, "/#/sign-in/%s/%s", slip->token, slip->record.slip_of);
    return link;
}

/* A scanner needs so many white squares all around. */
enum { QR_MARGIN = 4 };

/* Each run of dark squares is a line one square thick, along the middle of its row. */
static void draw_row(Buffer *svg, const QRcode *qr, int y) {
    const unsigned char *squares = qr->data + (ptrdiff_t)y * qr->width;
    buffer_format(svg, "M%d %d.5", QR_MARGIN, QR_MARGIN + y);
    for (int x = 0, length; x < qr->width; x += length) {
        int is_dark = squares[x] & 1;
        for (length = 1; x + length < qr->width && (squares[x + length] & 1) == is_dark;)
            length++;
        buffer_text(svg, is_dark ? "h" : "m");
        buffer_integer(svg, length);
        buffer_text(svg, is_dark ? "" : " 0");
    }
}

/* Level M can still be read with 15% of it creased or smudged. */
Buffer slip_qr(const char *link) {
    Buffer svg = {0};
    buffer_text(&svg, "");
    QRcode *qr = *link == '/' ? NULL : QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M);
    if (!qr)
        return svg;
    int size = qr->width + 2 * QR_MARGIN;
    buffer_format(&svg,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                  "shape-rendering='crispEdges'><rect width='%d' height='%d' fill='#fff'/>"
                  "<path stroke='#000' d='",
                  size, size, size, size);
    for (int y = 0; y < qr->width; y++)
        draw_row(&svg, qr, y);
    buffer_text(&svg, "'/></svg>");
    QRcode_free(qr);
    return svg;
}

/* Whether somebody has a password, or blocks them, is told only to those who hold the account. */
SlipRefusal slip_refusal(const PlayerRecord *pupil, bool is_held, bool is_shut_out) {
    if (pupil->deleted)
        return SLIP_PUPIL_REMOVED;
    if (!is_held)
        return SLIP_PUPIL_NOT_HELD;
    if (pupil->suspended)
        return SLIP_PUPIL_SUSPENDED;
    if (pupil->ever_had_password)
        return SLIP_PUPIL_HAD_PASSWORD;
    if (pupil->moderator)
        return SLIP_PUPIL_MODERATES;
    return is_shut_out ? SLIP_PUPIL_BLOCKS : SLIP_ALLOWED;
}

SlipRefusal slip_load_refusal(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                              const PlayerRecord *pupil) {
    PlayerKey key = pupil->person.key;
    return slip_refusal(pupil, store_holds_pupil(store, tournament, actor, pupil),
                        store_is_shut_out(store, key, tournament->organiser.key) ||
                            store_is_shut_out(store, key, actor));
}

static const struct {
    const char *rule, *text;
} REFUSALS[] = {
    [SLIP_ALLOWED] = {NULL, NULL},
    [SLIP_PUPIL_REMOVED] = {"account_deleted",
                            "This account has been deleted. To make the pupil another, send their "
                            "row again with new_accounts=true."},
    [SLIP_PUPIL_NOT_HELD] = {"not_your_pupil",
                             "None of your rosters made this account, so it is its holder's alone. "
                             "If they are locked out, the site's admin can let them back in."},
    [SLIP_PUPIL_SUSPENDED] = {"unavailable",
                              "This account is suspended. Ask whoever runs the site."},
    [SLIP_PUPIL_HAD_PASSWORD] =
        {"has_password", "This pupil has set a password, so the account is theirs alone. If "
                         "they are locked out, the site's admin can let them back in."},
    [SLIP_PUPIL_MODERATES] =
        {"admin_only", "This pupil is a moderator, and a slip would hand over that power. If "
                       "they are locked out, the site's admin can let them back in."},
    [SLIP_PUPIL_BLOCKS] = {"blocked",
                           "This pupil has blocked you, or the tournament's creator. They can lift "
                           "the block; if they are locked out, the site's admin can let them back "
                           "in."},
};

const char *slip_refusal_rule(SlipRefusal refusal) {
    return REFUSALS[refusal].rule;
}

const char *slip_refusal_text(SlipRefusal refusal) {
    return REFUSALS[refusal].text;
}
