// Times the traffic scene in Chromium, without drawing, and weighs the site.

import { gzippedSize, openSite } from "../tests/support.ts";

const site = await openSite();
await site.visit({ query: "manual&scene=traffic" }, async (page) => {
  const blocks = await page.evaluate(() => {
    const { world } = window.playground.vehicle();
    const step = world.step.bind(world);
    let physics = 0;
    world.step = (seconds) => {
      physics -= performance.now();
      step(seconds);
      physics += performance.now();
    };
    window.playground.advance(3);
    return Array.from({ length: 41 }, () => {
      physics = 0;
      const began = performance.now();
      window.playground.advance(0.5);
      return { physics: physics / 30, all: (performance.now() - began) / 30 };
    });
  });
  const median = (part: "physics" | "all") => blocks.map((block) => block[part]).sort((a, b) => a - b)[20];
  console.log("5,000 vehicles, as the median of 41 blocks of 30 steps:");
  console.log(`  world.step: ${median("physics").toFixed(2)} ms (goal: under 4)`);
  console.log(`  with steering, level of detail and rewind's snapshots: ${median("all").toFixed(2)} ms`);
});
await site.close();
console.log(`The site, gzipped: ${Math.round(gzippedSize() / 1000)} KB (goal: under 1,000)`);
