// Times a 1024² soup in the page, beside one thread of the desktop's `petri` on AVX2.
//
// The page's time runs from the key that starts the jump until the last generation is on screen, so it
// includes drawing frames. The desktop's is that of the steps alone. The page is small, since a software
// renderer takes from the same cores what a graphics card would do.

import assert from "node:assert/strict";
import { Site, desktop } from "./site.js";

const GENERATIONS = 32_768;
/** Life settles long before the end. The last rule never does. */
const RULES = ["B3/S23", "B3/S23:T1024,1024", "B34/S34:T1024,1024"];
const ROUNDS = 5;

const site = await Site.start();
const cleanUps = [];
const profile = await site.profile({ after: (cleanUp) => cleanUps.push(cleanUp) }, { viewport: { width: 400, height: 360 } });

function onDesktop(soup, generations) {
  const args = ["run", "-", "-g", `${generations}`, "--threads", "1", "--json"];
  const report = JSON.parse(desktop(args, soup, { PETRI_SIMD: "avx2" }));
  return { seconds: report.seconds.step, population: BigInt(report.population) };
}

/** Also gives the longest wait between two frames. */
async function inPage(petri, soup, generations) {
  await petri.press("Alt+n");
  await petri.paste(soup);
  await petri.until("the soup is there", async () => (await petri.status()).population > 0n);
  await petri.press("Control+g");
  await petri.page.evaluate((goal) => {
    window.timing = new Promise((resolve) => {
      let began;
      let lastFrame;
      let longestWait = 0;
      addEventListener("keydown", (event) => event.key === "Enter" && (began ??= performance.now()), { capture: true });
      const frame = () => {
        const now = performance.now();
        if (began) longestWait = Math.max(longestWait, now - lastFrame);
        lastFrame = now;
        if (document.getElementById("status").textContent.includes(`generation ${goal},`)) {
          resolve({ seconds: (now - began) / 1000, longestWait });
        } else {
          requestAnimationFrame(frame);
        }
      };
      frame();
    });
  }, generations.toLocaleString("en"));
  await petri.answer(`${generations}`);
  const timing = await petri.page.evaluate(() => window.timing);
  return { ...timing, population: (await petri.status()).population };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const petri = await site.open(profile, "#pattern=block");
console.log("| Soup | Generations | Page, s | Desktop, s | Ratio | Longest wait for a frame, ms |");
for (const rule of RULES) {
  const rounds = [];
  for (let seed = 1; seed <= ROUNDS; seed += 1) {
    const soup = desktop(["convert", "--random", "1024x1024", "--density", "0.5", "--seed", `${seed}`, "--rule", rule, "-"]);
    const peer = onDesktop(soup, GENERATIONS);
    const page = await inPage(petri, soup, GENERATIONS);
    assert.equal(page.population, peer.population);
    rounds.push({ page: page.seconds, desktop: peer.seconds, ratio: peer.seconds / page.seconds, wait: page.longestWait });
  }
  const [page, peer, ratio, wait] = ["page", "desktop", "ratio", "wait"].map((name) => median(rounds.map((round) => round[name])));
  console.log(`| ${rule} | ${GENERATIONS} | ${page.toFixed(3)} | ${peer.toFixed(3)} | ${ratio.toFixed(2)} | ${wait.toFixed(0)} |`);
}
for (const cleanUp of cleanUps) await cleanUp();
await site.stop();
