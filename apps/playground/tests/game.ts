// Plays and reads a page that was opened with "manual".

import assert from "node:assert/strict";
import type { Telemetry } from "camber";
import type { Page } from "playwright-core";

export const advance = (page: Page, seconds: number) =>
  page.evaluate((time) => window.playground.advance(time), seconds);

export const telemetry = (page: Page, seat = 0) =>
  page.evaluate((player) => window.playground.vehicle(player).telemetry(), seat);

export const liveCar = (page: Page) => page.evaluate(() => window.playground.vehicle().car());

export const worldTime = (page: Page) => page.evaluate(() => window.playground.vehicle().world.time);

export const speedOf = ({ velocity }: Telemetry) => Math.hypot(velocity.x, velocity.z);

export async function hold(page: Page, keys: readonly string[], seconds: number): Promise<void> {
  for (const key of keys) await page.keyboard.down(key);
  await advance(page, seconds);
  for (const key of keys) await page.keyboard.up(key);
}

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
