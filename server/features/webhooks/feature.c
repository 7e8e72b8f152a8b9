/* Webhooks: the site calls a player's own server when something happens that concerns them.
 *
 * announcing.c decides who hears of an event, and message.c stores a message in the event's own
 * transaction, with a delivery for each webhook that wants it. So a message is sent only if its
 * cause was committed. deliveries.c then takes each webhook's messages one at a time and in order,
 * as due work, and retries.c decides what follows a failure. sending.c signs each, and gives it to
 * a courier. owners.c silences a webhook whose owner has been cut off, and erasing.c takes out
 * of waiting messages whatever is erased from the site.
 *
 * A webhook makes the server call an address that a user chose. So they are off unless the operator
 * allows some destinations, and the courier checks each address as it is connected to. */
#include <stdio.h>

#include "server/features/webhooks/announcing.h"
#include "server/features/webhooks/announcing_rulings.h"
#include "server/features/webhooks/deliveries.h"
#include "server/features/webhooks/erasing.h"
#include "server/features/webhooks/openapi.h"
#include "server/features/webhooks/owners.h"
#include "server/features/webhooks/retries.h"
#include "server/features/webhooks/sending.h"
#include "server/site/feature.h"

static bool start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    (void)site;
    const char *allowed = values[0];
    if (allowed && !webhooks_switch_on(allowed)) {
        snprintf(error, STORE_ERROR_SIZE,
                 "--webhook-allow takes hosts, blocks and the word public, as in "
                 "hooks.example.org,10.0.0.0/8, not \"%s\"",
                 allowed);
        return false;
    }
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
              "one a second for a tournament, within its organiser's rate of rulings"},
             {WORK_SET_ASIDE, "the messages set aside for webhook", retries_put_back,
              "a dozen times for a message that its receiver refuses"},
             {WORK_INVITEES, "the message to the invitees of tournament", announce_invitees,
              "one a second for a tournament, against its organiser's allowance"},
             {WORK_ERASING_NAMES, "the erasing from messages of player", erasing_replace_names,
              "once for an account: it reads each message that waits"},
             {WORK_RETITLING, "the title in the messages of tournament", erasing_replace_titles,
              "one for a tournament, which a further change of title begins again"}},
    .is_removing = erasing_is_removing,
    .flags = {{"webhook-allow", "LIST",
               "send webhooks, to these hosts, CIDR blocks, or any public address",
               .is_list = true}},
    .descriptors = COURIER_DESCRIPTORS,
    .start = start,
    .stop = webhooks_stop,
    .free = webhooks_free,
    .carry_over_player = owners_carry_over_player,
    .carry_over = owners_carry_over_admin,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = owners_follow_password,
            [EVENT_PLAYER_RECOVERED] = owners_remove_webhooks,
            [EVENT_TOKEN_ENDED] = owners_follow_token,
            [EVENT_PLAYER_SUSPENDED] = owners_follow_suspension,
            [EVENT_PLAYER_REMOVED] = erasing_follow_removal,
            [EVENT_PLAYER_BLOCKED] = nothing, /* the gate is asked before each attempt */
            [EVENT_MATCH_MADE] = announce_invitation,
            [EVENT_MATCH_FILLED] = nothing,
            [EVENT_TURN_BEGAN] = announce_turn_later,
            [EVENT_DRAW_OFFERED] = announce_draw_offer,
            [EVENT_MATCH_ENDED] = announce_end,
            [EVENT_MATCH_REVISED] = announce_correction,
            [EVENT_TEXT_ERASED] = erasing_follow_notes,
            [EVENT_TOURNAMENT_INVITED] = announce_invitee_later,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,
            [EVENT_ROUND_BEGAN] = announce_round,
            [EVENT_TOURNAMENT_ENDED] = announce_finish,
            [EVENT_TOURNAMENT_REVISED] = announce_rulings_later,
            [EVENT_TITLE_CHANGED] = erasing_follow_title,
            [EVENT_SITE_RETURNED] = nothing, /* the play clock has stood still */
            [EVENT_SITE_RESTORED] = retries_begin_afresh,
        },
};
