/* Webhooks: the site calls a player's own server when something happens that concerns them.
 *
 * announcing.c turns an event into a message, and stores it in the event's own transaction, with a
 * delivery for each webhook that wants it. So a message is sent if and only if its cause was
 * committed. deliveries.c then takes each webhook's messages one at a time and in order, as due
 * work, and tries again after a failure. courier.c has the one thread that does the sending.
 *
 * A webhook makes the server call an address that a user chose. So they are off unless the operator
 * allows some destinations, and destinations.c checks each address as it is connected to. */
#include <stdio.h>

#include "server/features/webhooks/announcing.h"
#include "server/features/webhooks/announcing_rulings.h"
#include "server/features/webhooks/courier.h"
#include "server/features/webhooks/deliveries.h"
#include "server/features/webhooks/openapi.h"
#include "server/site/feature.h"

static bool start(Site *site, const char *allowed, char error[STORE_ERROR_SIZE]) {
    (void)site;
    static Destinations destinations;
    if (allowed && !destinations_parse(allowed, &destinations)) {
        snprintf(error, STORE_ERROR_SIZE,
                 "--webhook-allow takes hosts, blocks and the word public, as in "
                 "hooks.example.org,10.0.0.0/8, not \"%s\"",
                 allowed);
        return false;
    }
    if (allowed)
        courier_start(&destinations);
    return true;
}

const Feature WEBHOOKS_FEATURE = {
    "webhooks",
    .routes = WEBHOOKS_ROUTES,
    .schema = &WEBHOOKS_SCHEMA,
    .work = {{WORK_WEBHOOK, "the delivery to webhook", deliveries_step,
              "one attempt at a time for each of a player's few webhooks"},
             {WORK_REMINDER, "the reminder in match", announce_turn, "one for an unfinished match"},
             {WORK_RULINGS, "the message about rulings in tournament", announce_rulings,
              "one a second for a tournament, within its organiser's rate of rulings"}},
    .flag = {"webhook-allow", "LIST",
             "send webhooks, to these hosts, CIDR blocks, or any public address", .is_list = true},
    .descriptors = COURIER_DESCRIPTORS,
    .start = start,
    .stop = courier_stop,
    .free = courier_free,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = deliveries_remove_webhooks_of,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,
            [EVENT_PLAYER_REMOVED] = deliveries_remove_webhooks_of,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = announce_invitation,
            [EVENT_TURN_BEGAN] = announce_turn_later,
            [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = announce_end,
            [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_BEGAN] = announce_round,
            [EVENT_TOURNAMENT_ENDED] = announce_finish,
            [EVENT_TOURNAMENT_REVISED] = announce_rulings_later,
            [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
