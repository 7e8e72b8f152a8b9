/* A loop's running timers, as a heap with the earliest on top. */
#ifndef MORPION_SERVER_HTTP_TIMERS_H
#define MORPION_SERVER_HTTP_TIMERS_H

#include "server/http/http.h"

typedef struct {      /* all zeroes is empty */
    HttpTimer **heap; /* from 1, so that place 0 can mean idle */
    size_t count, capacity;
} Timers;

void timers_add(Timers *timers, HttpTimer *timer, int64_t due_ms);
void timers_remove(Timers *timers, HttpTimer *timer);
/* Fires some that are due. Returns the milliseconds until the next, or -1 if there is none. */
int timers_fire(Timers *timers);
void timers_free(Timers *timers);

#endif
