// The clocks that the servers see, through tests/support/preload/time_shift.c. The machine's own
// are never touched.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { BINARY } from '../../web/support/server.js';

export const [MINUTE_S, HOUR_S, DAY_S] = [60, 3600, 86_400];

export class Time {
  /** Once it has, a later stamp may be the smaller. */
  hasGoneBack = false;
  #file;
  #furthest = 0;
  #doubtedUntilMs = 0;
  #shift = { date: 0, steady: 0, asleep: 0 }; // in the order of TimeShift's members

  constructor(folder) {
    this.#file = join(folder, 'time_shift');
    writeFileSync(this.#file, this.#bytes());
    this.environment = {
      LD_PRELOAD: join(dirname(BINARY), 'tests/support/libtime_shift.so'),
      SHIM_CONTROLS_FILE: this.#file,
    };
  }

  #bytes() {
    return BigInt64Array.from(Object.values(this.#shift), BigInt);
  }

  /** Moves the `date`, the `steady` clock or the time spent `asleep`, by so many seconds. */
  shift(seconds) {
    for (const [clock, amount] of Object.entries(seconds)) this.#shift[clock] += amount;
    this.hasGoneBack ||= seconds.date < 0;
    if (seconds.date !== seconds.steady) this.doubtDate();
    this.#furthest = Math.max(this.#furthest, this.#shift.date);
    // In place, since the servers have the file mapped.
    writeFileSync(this.#file, this.#bytes(), { flag: 'r+' });
  }

  /** After a jump of the date, and after some starts, a server waits 5 minutes before it goes by it. */
  doubtDate() {
    this.#doubtedUntilMs = this.steadyMs() + 6 * MINUTE_S * 1000;
  }

  get isDateTrusted() {
    return this.steadyMs() > this.#doubtedUntilMs;
  }

  /** Puts the date forward to the latest that it has been. */
  catchUp() {
    this.shift({ date: this.#furthest - this.#shift.date });
  }

  /** The servers' date after so many seconds, as the API takes it. */
  dateIn(seconds) {
    return new Date(Date.now() + (this.#shift.date + seconds) * 1000).toISOString();
  }

  /** A clock that no match's clock can outrun. */
  steadyMs() {
    return performance.now() + this.#shift.steady * 1000;
  }
}
