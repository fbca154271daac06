// Steps through the tour. Without this script, the page shows the whole of it.
"use strict";
{
  /**
   * @template {Element} Found
   * @param {string} selector
   * @param {new () => Found} kind
   * @returns {Found}
   */
  const find = (selector, kind) => {
    const element = document.querySelector(selector);
    if (element instanceof kind) return element;
    throw new Error(`the page has no ${selector}`);
  };

  /**
   * These are the types of `render/stepper.rs`. The engine has worked out every mark, so no rule is repeated here.
   * @typedef {[x: number, y: number]} Place
   * @typedef {{first: number, side: number}} Span
   * @typedef {[place: Place, isKept: number, numbers: number[]]} Move
   * @typedef {[moves: Move[], newlyLost: Place[], allLost: number]} Step
   * @type {{crop: {rows: Span, cols: Span}, tieBreak: string | null, steps: Step[]}}
   */
  const { crop, tieBreak, steps } = JSON.parse(find("#walk", HTMLScriptElement).text);
  const piece = find(".piece", SVGGElement);
  const slider = find("#move", HTMLInputElement);
  const where = find("#where", HTMLOutputElement);
  const why = find("#why", HTMLOutputElement);
  const playButton = find("#play", HTMLButtonElement);
  const stops = document.querySelectorAll(".stop");
  const length = Number(slider.max);

  // The route has a part for each colour. Each is "M<x> <y>" and then the moves, such as "l+2-1". One that crosses a
  // joined edge goes on to where it enters, as in "l+2-1M-1 4l+2-1".
  const [start, startX, startY] = find(".route", SVGPathElement).getAttribute("d")?.match(/^M(\d+) (\d+)/) ?? [""];
  /** @type {Place[]} */
  const places = [[Number(startX), Number(startY)]];
  const parts = Array.from(document.querySelectorAll(".route"), (element) => {
    const part = { element, data: element.getAttribute("d") ?? start, first: places.length - 1, ends: [0], drawn: -1 };
    for (const move of part.data.matchAll(/l([+-]\d)([+-]\d)(?:M(-?\d+) (-?\d+)l\S\d\S\d)?/g)) {
      const [lastX, lastY] = places[places.length - 1];
      const [text, right, down, x = lastX, y = lastY] = move;
      places.push([Number(x) + Number(right), Number(y) + Number(down)]);
      part.ends.push(move.index + text.length);
    }
    return part;
  });

  /** @type {(moves: number) => void} */
  const drawRoute = (moves) => {
    for (const part of parts) {
      const drawn = Math.min(Math.max(moves - part.first, 0), part.ends.length - 1);
      if (drawn !== part.drawn) part.element.setAttribute("d", part.data.slice(0, part.ends[drawn]));
      part.drawn = drawn;
    }
  };

  /** @type {(col: number) => string} */
  const fileName = (col) => (col < 26 ? "" : fileName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));
  /** @type {(place: Place) => string} */
  const nameOf = ([x, y]) => fileName((crop.cols.first + x) % crop.cols.side) + (crop.rows.side - ((crop.rows.first + y) % crop.rows.side));
  /** @type {(count: number, noun: string) => string} */
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  piece.insertAdjacentHTML("beforebegin", '<path class="lost"/>');
  piece.insertAdjacentHTML("afterend", '<g class="moves"></g>');
  const [lostMarks, moveMarks] = [find(".lost", SVGPathElement), find(".moves", SVGGElement)];

  /** @type {(moves: Move[]) => Move[]} */
  const tiedAmong = (moves) => {
    const kept = moves.filter(([, isKept]) => isKept);
    return tieBreak !== null && kept.length > 1 ? kept : [];
  };

  /** @type {(moves: Move[], next: Place | undefined) => string} */
  const reason = (moves, next) => {
    const [legal, tied] = [counted(moves.length, "legal move"), tiedAmong(moves).length];
    if (moves.length === 0) return "No legal move is left.";
    if (next === undefined) return `The path ends here, with ${legal}.`;
    if (moves.length === 1) return `The only legal move is to ${nameOf(next)}.`;
    if (tieBreak === null) return `Of ${legal}, the path takes ${nameOf(next)}.`;
    if (tied === 0) return `Of ${legal}, ${nameOf(next)} ranks first.`;
    const among = tied === moves.length ? legal : `${tied} of ${legal}`;
    return `${among} tie, and ${tieBreak} takes ${nameOf(next)}.`;
  };

  /** @type {(index: number) => void} */
  const mark = (index) => {
    const [[moves, , allLost], next] = [steps[index], places.at(index + 1)];
    const tied = tiedAmong(moves);
    const marks = moves.map((move) => {
      const [place, , numbers] = move;
      const classes = `move${tied.includes(move) ? " tied" : ""}${String(place) === String(next) ? " taken" : ""}`;
      const baselines = numbers.length > 1 ? [3, 16] : [8.5];
      const texts = numbers.map((number, line) => `<text transform="scale(0.02)" y="${baselines[line]}">${number}</text>`);
      const title = `<title>${[nameOf(place), ...numbers].join(" ")}</title>`;
      return `<g class="${classes}" transform="translate(${place})">${title}<rect x="-0.4" y="-0.4" width="0.8" height="0.8" rx="0.08"/>${texts.join("")}</g>`;
    });
    moveMarks.innerHTML = marks.join("");
    const lost = steps.slice(0, index + 1).flatMap(([, newlyLost]) => newlyLost);
    lostMarks.setAttribute("d", lost.map(([x, y]) => `M${x} ${y}m-.15-.15l.3 .3m0-.3l-.3 .3`).join(""));
    // A board full of crosses would hide the walk.
    lostMarks.classList.toggle("faint", lost.length > 50);
    why.value = reason(moves, next) + (allLost > 0 ? ` ${counted(allLost, "square")} can no longer be reached.` : "");
  };

  /** @type {(number: number) => void} */
  const show = (number) => {
    slider.value = String(number);
    const shown = slider.valueAsNumber;
    drawRoute(shown - 1);
    piece.setAttribute("transform", `translate(${places[shown - 1]})`);
    stops.forEach((stop, index) => stop.classList.toggle("ahead", index >= shown));
    document.querySelector(".closing")?.classList.toggle("ahead", shown < length);
    where.value = `Square ${shown.toLocaleString("en")} of ${length.toLocaleString("en")}: ${nameOf(places[shown - 1])}`;
    slider.setAttribute("aria-valuetext", where.value);
    if (steps.length > 0) mark(shown - 1);
  };

  // A tour plays at four squares a second, or faster if that would take over a minute.
  const squaresPerSecond = Math.max(4, length / 60);
  /** @type {number | undefined} */
  let player;

  const pause = () => {
    clearInterval(player);
    player = undefined;
    playButton.textContent = "Play";
  };

  const play = () => {
    const first = slider.valueAsNumber < length ? slider.valueAsNumber : 1;
    const started = performance.now();
    show(first);
    playButton.textContent = "Pause";
    player = setInterval(() => {
      show(first + Math.floor((squaresPerSecond * (performance.now() - started)) / 1000));
      if (slider.valueAsNumber === length) pause();
    }, 50);
  };

  /** @type {(squares: number) => void} */
  const step = (squares) => {
    pause();
    show(slider.valueAsNumber + squares);
  };

  playButton.addEventListener("click", () => (player === undefined ? play() : pause()));
  slider.addEventListener("input", () => step(0));
  find("#back", HTMLButtonElement).addEventListener("click", () => step(-1));
  find("#forward", HTMLButtonElement).addEventListener("click", () => step(1));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A control that has the focus keeps the keys that it has a use for.
    if (event.key === " " && (event.target === document.body || event.target === slider)) {
      event.preventDefault();
      playButton.click();
    }
    const squares = { ArrowLeft: -1, ArrowRight: 1, Home: -length, End: length }[event.key];
    if (squares === undefined || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    step(squares);
  });
  window.addEventListener("beforeprint", () => step(length));

  find(".controls", HTMLElement).hidden = false;
  show(length);
}
