/* The site's date. It is the machine's, unless that has just jumped: a wrong date would close
 * ladders, start finals and expire matches for good.
 *
 * A jump shows against the steady clock. The site then goes on from the date that it had, and
 * follows the machine only once the new date has held for five minutes.
 *
 * At a start there is no steady clock to go by, only the last date that the site has stored. If the
 * machine's is minutes before that, or over a week after it, the site uses it but doubts it for
 * five minutes, and what cannot be undone waits. */
#ifndef MORPION_SERVER_SITE_STATE_CALENDAR_H
#define MORPION_SERVER_SITE_STATE_CALENDAR_H

#include <stdbool.h>
#include <stdint.h>

/* An offset is a date less the reading of another clock. */
typedef struct {
    _Atomic int64_t offset_ms; /* from the steady clock */

    /* The rest is the writer's. */
    int64_t boot_offset_ms;
    int64_t stored_at;
    bool is_doubted, has_jumped;
    int64_t jump_offset_ms;
    int64_t since_ms; /* of the doubt or the jump, on the steady clock */
} Calendar;

/* `stored_at` is the last date that the site was sure of, or 0. */
void calendar_init(Calendar *calendar, int64_t stored_at);
/* For any thread. */
int64_t calendar_now_at(const Calendar *calendar);

/* For the writer, about once a second at least. Returns the date. */
int64_t calendar_tend(Calendar *calendar);
/* For the writer, after a jump. If another server has taken up the new date, as one does that has
 * just started, this one must too: or each would set times that the other finds long past.
 * `their_at` is the site's date as it is stored, and `stored_at` as for calendar_init. */
void calendar_keep_up(Calendar *calendar, int64_t their_at, int64_t stored_at);
/* For the writer: the latest date that has surely come. It is `now_at` unless that is doubted. */
int64_t calendar_sure_at(const Calendar *calendar, int64_t now_at);

#endif
