// Run by .ci/browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LOOKS, PHONE, fitsWindow, visit } from "./visit.mjs";

/** The square that the knight is drawn on, from where it is on the screen. */
async function knightSquare(page) {
  const board = await page.locator(".light").boundingBox();
  const knight = await page.locator(".piece .base").boundingBox();
  const col = Math.floor((8 * (knight.x + knight.width / 2 - board.x)) / board.width);
  const row = Math.floor((8 * (knight.y + knight.height / 2 - board.y)) / board.height);
  return `${"abcdefgh"[col]}${8 - row}`;
}


test("the slider, the buttons and the keys move the knight along tour 357", () =>
  visit("desktop", "-n 1000", {}, async (page) => {
    assert.equal(await knightSquare(page), "a3");
    for (const [key, square] of [["ArrowLeft", "c4"], ["Home", "a8"], ["ArrowLeft", "a8"], ["ArrowRight", "c7"]]) {
      await page.keyboard.press(key);
      assert.equal(await knightSquare(page), square);
    }
    await page.locator("#move").fill("16");
    assert.equal(await knightSquare(page), "f4");
    await page.keyboard.press("ArrowRight");
    await page.locator("#forward").click();
    assert.equal(await knightSquare(page), "h4");
    assert.equal(await page.locator("#where").textContent(), "Square 18 of 56: h4");
    assert.equal(await page.locator(".stop:not(.ahead)").count(), 18);
  }));

test("Play walks the tour from its start, pauses, and stops at the end", () =>
  visit("play", "-n 1000", PHONE, async (page) => {
    const [button, where] = [page.locator("#play"), page.locator("#where")];
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await button.click();
    assert.equal(await knightSquare(page), "a8");
    await page.clock.runFor(3800);
    await page.getByText("Pause").click();
    await page.clock.runFor(2000);
    assert.equal(await where.textContent(), "Square 16 of 56: f4");
    await button.click();
    await page.clock.runFor(20_000);
    assert.deepEqual([await where.textContent(), await button.textContent()], ["Square 56 of 56: a3", "Play"]);
    await fitsWindow(page);
  }));

test("the space bar plays and pauses, and Tab reaches every control", () =>
  visit("keyboard", "-n 1000", {}, async (page) => {
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.equal(await page.locator("#play").textContent(), label);
    }
    for (const id of ["play", "back", "move", "forward"]) {
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement.id), id);
    }
    await page.keyboard.press("Home");
    await page.keyboard.press("Enter");
    assert.equal(await knightSquare(page), "c7");
  }));

test("without scripts the whole tour shows, and the logarithmic view shows the rare tail", () =>
  visit("no-scripts", "--until complete --top 3", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator(".stop:visible").count(), 64);
    assert.ok(await page.locator("#move").isHidden());
    await page.getByText("Logarithmic", { exact: true }).click();
    assert.ok(await page.locator(".chart.linear").isHidden());
    assert.ok((await page.locator(".logarithmic .complete").boundingBox()).height > 8);
  }));

test("a heat map fits a phone in dark mode", () =>
  visit("phone-dark", "--start all -n 6.4e6", { ...PHONE, colorScheme: "dark" }, async (page) => {
    await fitsWindow(page);
    assert.equal(await page.locator(".heat").first().locator("td").count(), 64);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(23, 22, 20)");
  }));

test("in print both charts show, on white, without the controls", () =>
  visit("print", "--strategy warnsdorff", { colorScheme: "dark", viewport: { width: 720, height: 1000 } }, async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(".chart:visible").count(), 2);
    assert.ok(await page.locator("#move").isHidden());
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
  }));

for (const [name, settings] of [
  ["one-square", "--board 1 -n 1"],
  ["thin", "--board 3x200 --start all"],
  ["zebra", "--board 10 --piece zebra --strategy warnsdorff --start all --holes e5,f6,e6,a10"],
  ["hundred", "--board 100 --start all"],
  ["million", "--board 1000 --strategy roth -n 2"],
]) {
  test(`the page opens and steps for ${settings}`, () =>
    visit(name, settings, PHONE, async (page) => {
      await fitsWindow(page);
      await page.keyboard.press("Home");
      assert.match(await page.locator("#where").textContent(), /^Square 1 of /);
      await page.keyboard.press("End");
    }));
}

for (const [look, options] of Object.entries(LOOKS)) {
  test(`a sweep has a line for each strategy, inside its chart (${look})`, () =>
    visit(`sweep-${look}`, "sweep --board 5..30 --strategy all -n 300", options, async (page) => {
      await fitsWindow(page);
      assert.ok(await page.locator(".scroll").evaluate((table) => table.scrollWidth <= table.clientWidth));
      assert.equal(await page.locator(".lines .stroke").count(), 15);
      assert.equal(await page.locator(".interval").count(), 5 * 26);
      const chart = await page.locator(".lines").last().boundingBox();
      const lines = page.locator(".lines").last().locator(".stroke");
      const dashes = await lines.evaluateAll((all) => all.map((line) => getComputedStyle(line).strokeDasharray));
      assert.equal(new Set(dashes).size, 5);
      const [random, roth] = await Promise.all([lines.first().boundingBox(), lines.last().boundingBox()]);
      assert.ok(roth.y >= chart.y - 2 && roth.y < random.y && random.y + random.height <= chart.y + chart.height + 2);
    }));

  test(`a sweep of one board overlays the histograms (${look})`, () =>
    visit(`overlay-${look}`, "sweep --board 12 --strategy random,scan,pohl -n 1e5", options, async (page) => {
      await fitsWindow(page);
      assert.equal(await page.locator(".lines .stroke").count(), 6);
      assert.match(await page.locator(".caption").first().textContent(), /^Length in squares/);
    }));

  test(`a sweep puts sizes on a numeric axis, and the unbounded board apart (${look})`, () =>
    visit(`axis-${look}`, "sweep --board 100,10,20,inf --piece king --piece wazir", options, async (page) => {
      await fitsWindow(page);
      const line = page.locator(".lines").last().locator(".line").first();
      const [ten, twenty, hundred, unbounded] = await line.locator(".dot").evaluateAll((dots) => dots.map((dot) => dot.getBBox().x));
      assert.ok(Math.abs((hundred - twenty) / (twenty - ten) - 8) < 0.05 && unbounded > hundred);
      assert.match(await line.locator(".stroke").getAttribute("d"), /^M[^ML]+L[^ML]+L[^ML]+M[^ML]+$/);
    }));

  test(`each start's chance is mapped with its mean length (${look})`, () =>
    visit(`starts-${look}`, "--board 7 --start all --strategy warnsdorff -n 49000", options, async (page) => {
      await fitsWindow(page);
      const [means, chances] = await Promise.all([0, 1].map((map) => page.locator(".heat").nth(map).boundingBox()));
      assert.equal(means.y === chances.y, options !== PHONE);
      // No tour of 7x7 starts on the rarer colour.
      assert.equal(await page.locator(".heat").last().getByText("0", { exact: true }).count(), 24);
    }));

  test(`the unbounded board has a coloured walk (${look})`, () =>
    visit(`unbounded-${look}`, "--board inf", options, async (page) => {
      await fitsWindow(page);
      const colours = await page.locator(".route").evaluateAll((parts) => parts.map((part) => getComputedStyle(part).stroke));
      assert.equal(new Set(colours).size, 48);
    }));

  test(`ends and visits have heat maps (${look})`, () =>
    visit(`squares-${look}`, "--by-square -n 1e5", options, async (page) => {
      await fitsWindow(page);
      assert.equal(await page.locator(".heat td").count(), 128);
      assert.equal(await page.locator(".heat").last().locator("td").first().textContent(), "100");
    }));
}

test("a replay's page steps through its tour", () =>
  visit("replay", "replay --tour 357", {}, async (page) => {
    await page.keyboard.press("ArrowLeft");
    assert.equal(await knightSquare(page), "c4");
  }));
