// The stepper's marks, against the moves that the engine made and the rules as docs/stream.md has them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run, visit } from "./visit.mjs";

const LAPTOP = { viewport: { width: 1280, height: 720 } };
const KNIGHT = [[1, 2]];
const KING = [[0, 1], [1, 1]];

/** The rules on a square board of up to 26 files, worked out plainly. */
function rulesOn({ side, leaps, isTorus = false, holes = [] }) {
  const name = (row, col) => `${String.fromCharCode(97 + col)}${side - row}`;
  const place = (square) => [side - Number(square.slice(1)), square.charCodeAt(0) - 97];
  const lines = [...Array(side).keys()];
  const squares = lines.flatMap((row) => lines.map((col) => name(row, col))).filter((square) => !holes.includes(square));
  const distances = (a, b) => (isTorus ? [Math.abs(a - b), side - Math.abs(a - b)] : [Math.abs(a - b)]);
  const isMove = ([fromRow, fromCol], [row, col]) =>
    distances(fromRow, row).some((down) =>
      distances(fromCol, col).some((right) => leaps.some(([a, b]) => Math.min(down, right) === a && Math.max(down, right) === b)),
    );
  const neighbours = new Map(squares.map((from) => [from, squares.filter((to) => to !== from && isMove(place(from), place(to)))]));

  return (path, strategy) => {
    const free = (from) => neighbours.get(from).filter((square) => !path.includes(square));
    const degree = (square) => free(square).length;
    const around = (square) => free(square).reduce((sum, next) => sum + degree(next), 0);
    const farness = (square) => -place(square).reduce((sum, line) => sum + (2 * line - side + 1) ** 2, 0);
    const scores = { random: [], warnsdorff: [degree], pohl: [degree, around], roth: [degree, farness] }[strategy];

    let kept = free(path.at(-1));
    const moves = Object.fromEntries(kept.map((square) => [square, []]));
    for (const [round, score] of scores.entries()) {
      if (round > 0 && kept.length === 1) break;
      kept.forEach((square) => moves[square].push(Math.abs(score(square))));
      const least = Math.min(...kept.map(score));
      kept = kept.filter((square) => score(square) === least);
    }
    const reached = new Set([path.at(-1)]);
    reached.forEach((square) => free(square).forEach((next) => reached.add(next)));
    const lost = squares.filter((square) => !path.includes(square) && !reached.has(square));
    return { moves, tied: kept.length > 1 ? kept.sort() : [], lost: lost.sort() };
  };
}

/** What the page marks after so many squares. A mark's square is read from the labels beside the board. */
const marksAt = (page, number) =>
  page.evaluate((number) => {
    const slider = document.querySelector("#move");
    slider.value = number;
    slider.dispatchEvent(new Event("input"));
    const labels = [...document.querySelectorAll(".labels text")].map((label) => label.textContent);
    const [ranks, files] = [/\d/, /[a-z]/].map((pattern) => labels.filter((label) => pattern.test(label)));
    const squareOf = (mark) => {
      const { e: x, f: y } = mark.transform.baseVal[0].matrix;
      return files[x] + ranks[y];
    };
    const all = (selector) => [...document.querySelectorAll(selector)];
    const numbers = (mark) => [...mark.querySelectorAll("text")].map((text) => Number(text.textContent));
    const crosses = document.querySelector(".lost").getAttribute("d").matchAll(/M(\d+) (\d+)/g);
    return {
      piece: squareOf(document.querySelector(".piece")),
      moves: Object.fromEntries(all(".move").map((mark) => [squareOf(mark), numbers(mark)])),
      tied: all(".move.tied").map(squareOf).sort(),
      taken: all(".move.taken").map(squareOf),
      lost: [...crosses].map(([, x, y]) => files[x] + ranks[y]).sort(),
    };
  }, number);

const toursOf = (settings) =>
  run(settings, "--each", "-", "--with-squares").trim().split("\n").slice(1).map((row) => row.split(",").at(-1).split(" "));

for (const [name, strategy, settings, graph] of [
  ["random", "random", "", { side: 8, leaps: KNIGHT }],
  ["handout", "warnsdorff", " --ties 01234567 --start c5", { side: 8, leaps: KNIGHT }],
  ["pohl", "pohl", " --holes d4,e5,b6", { side: 8, leaps: KNIGHT, holes: ["d4", "e5", "b6"] }],
  ["roth", "roth", " --piece king --board 6 --start c3", { side: 6, leaps: KING }],
  ["torus", "warnsdorff", " --piece gnu --board 5 --wrap torus", { side: 5, leaps: [[1, 2], [1, 3]], isTorus: true }],
  ["camel", "warnsdorff", " --piece camel", { side: 8, leaps: [[1, 3]] }],
]) {
  const batch = `-n 1 --strategy ${strategy}${settings}`;
  test(`every step is marked by the rules for ${batch}`, () =>
    visit(`marks-${name}`, batch, LAPTOP, async (page) => {
      const [[tour], expected] = [toursOf(batch), rulesOn(graph)];
      for (let number = 1; number <= tour.length; number++) {
        const made = { piece: tour[number - 1], taken: tour.slice(number, number + 1) };
        assert.deepEqual(await marksAt(page, number), { ...expected(tour.slice(0, number), strategy), ...made }, `square ${number}`);
      }
      assert.equal(await page.locator(".horse").count(), Number(graph.leaps === KNIGHT));
      await marksAt(page, Math.ceil(0.6 * tour.length));
    }));
}

test("the tied moves are just those that the engine's other tours make from the same position", () =>
  visit("marks-ties", "replay --tour 1 --board 5 --strategy warnsdorff", LAPTOP, async (page) => {
    const tours = toursOf("-n 20000 --board 5 --strategy warnsdorff");
    for (let number = 1; number < tours[0].length; number++) {
      const alike = tours.filter((tour) => String(tour.slice(0, number)) === String(tours[0].slice(0, number)));
      const { tied, taken } = await marksAt(page, number);
      assert.deepEqual(tied.length > 0 ? tied : taken, [...new Set(alike.map((tour) => tour[number]))].sort());
    }
  }));

for (const [name, board] of [["edge", "--board 1000 --start 999,500"], ["corner", "--board 500"], ["torus", "--board 999 --wrap torus"]]) {
  const batch = `-n 1 --piece wazir ${board}`;
  test(`a short walk is cropped, and keeps the names of its squares, for ${board}`, () =>
    visit(`cropped-${name}`, batch, LAPTOP, async (page) => {
      const [tour] = toursOf(batch);
      for (const [index, square] of tour.entries()) {
        const { piece, taken } = await marksAt(page, index + 1);
        assert.deepEqual([piece, ...taken], tour.slice(index, index + 2));
        assert.ok((await page.locator("#where").textContent()).endsWith(`: ${square}`));
      }
    }));
}

for (const [name, settings] of [
  ["batch", "--strategy roth --top 5"],
  ["tall", "--board 20x4 --strategy pohl"],
  ["lecture", "replay --board 61 --strategy warnsdorff --ties 01234567"],
  ["solve", "solve --board 10 --closed"],
  ["long", "--board 300 --start center -n 10"],
]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`the whole board and its controls are on a laptop's first screen for ${settings} (${colorScheme})`, () =>
      visit(`laptop-${name}-${colorScheme}`, settings, { ...LAPTOP, colorScheme }, async (page) => {
        for (const key of ["End", "Home", "ArrowRight", "ArrowRight", "End", "ArrowLeft", "ArrowLeft"]) {
          await page.keyboard.press(key);
          const [board, controls] = await Promise.all([".tour", ".controls"].map((part) => page.locator(part).boundingBox()));
          assert.ok(board.y >= 0 && board.height > 400 && board.y + board.height <= controls.y && controls.y + controls.height <= 720);
        }
      }));
  }
}
