import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Asks again and again until `check` holds, and fails after a minute. */
export async function until(check) {
  for (const began = Date.now(); !(await check()); await sleep(20))
    assert.ok(Date.now() - began < 60_000, String(check));
}
