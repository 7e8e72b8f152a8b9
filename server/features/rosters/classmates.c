/* A pupil's class is the teacher whose roster made the account, and everybody who is on one of the
 * pupil's rosters or organises its event.
 *
 * Anybody can list any account on a roster of their own, so not every roster counts. It must hold
 * the pupil (tournaments/store/rosters.h), and its event's creator must be that teacher or still be
 * their colleague. So a stranger gains nothing by listing a child, and a co-organiser who is taken
 * off the teacher's events keeps nothing by having copied the class.
 *
 * The gate may ask this for each row of a list, so its cost is bounded: it looks at the pupil's
 * latest 100 rosters, with a few look-ups for each, and stops at the first that fits. */
#include "server/features/rosters/classmates.h"

#include "server/features/tournaments/store/parts.h"

/* clang-format off */
#define ANY_IN(rows) "(SELECT 1 FROM " rows " LIMIT 1) IS NOT NULL"

#define LATEST_ROSTERS \
    "(SELECT tournament FROM rosters WHERE player = invitee.pk AND is_held = 1" \
    " ORDER BY player DESC, tournament DESC LIMIT 100) AS holding"

#define SENDER_HAS_PART \
    "(class_event.organiser = sender.pk" \
    " OR " ANY_IN("rosters WHERE tournament = class_event.pk AND player = sender.pk") \
    " OR " SQL_CO_ORGANISES("sender.pk", "class_event") ")"

/* As store_list_colleagues has it: to be named by a stranger makes no colleague. */
#define CREATOR_HOLDS_PUPIL \
    "(class_event.organiser = invitee.enrolled_by" \
    " OR ((" ANY_IN("co_organisers WHERE named_by = invitee.enrolled_by" \
                    " AND player = class_event.organiser") \
    " OR " ANY_IN("co_organisers WHERE named_by = class_event.organiser" \
                  " AND player = invitee.enrolled_by AND has_sent_list = 1") ")" \
    " AND " SQL_NO_BLOCK_BETWEEN("class_event.organiser", "invitee.enrolled_by") "))"

#define IS_IN_CLASS \
    "sender.pk = invitee.enrolled_by OR " \
    ANY_IN(LATEST_ROSTERS " WHERE (SELECT " SENDER_HAS_PART " AND " CREATOR_HOLDS_PUPIL \
           " FROM tournaments class_event WHERE class_event.pk = holding.tournament)")
/* clang-format on */

static const char *const CHECKS[] = {
    "SELECT 'tournament ' || t.id || ': a co-organiser''s copy of its creator differs'"
    " FROM co_organisers c JOIN tournaments t ON t.pk = c.tournament"
    " WHERE c.named_by <> t.organiser",
    NULL};

const Schema ROSTERS_SCHEMA = {.checks = CHECKS, .circle = {INVITATIONS_FROM_CLASS, IS_IN_CLASS}};
