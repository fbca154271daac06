// What the tests in a browser share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { KNIGHT_BATCH, CHROMIUM, PAGES, SCREENSHOTS } = process.env;
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2 };
export const LOOKS = { desktop: {}, phone: PHONE, dark: { colorScheme: "dark" } };

/** The standard output of a command with the seed 42. */
export const run = (settings, ...outputs) =>
  execFileSync(KNIGHT_BATCH, [...settings.split(" "), "--seed", "42", "--quiet", ...outputs], { encoding: "utf8", maxBuffer: 1 << 28 });

/** Opens a command's page, runs `check` on it, and fails on any error or request. */
export async function visit(name, settings, options, check) {
  const file = `${PAGES}/${name}.html`;
  run(settings, "--html", file);
  const page = await browser.newPage(options);
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(`requested ${request.url()}`));
  await page.goto(url);
  await check(page);
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true, timeout: 120_000 });
  assert.deepEqual(faults, []);
  await page.close();
}

export const fitsWindow = async (page) =>
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
