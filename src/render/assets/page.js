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

  const route = find(".route", SVGPathElement);
  const knight = find(".knight", SVGGElement);
  const slider = find("#move", HTMLInputElement);
  const caption = find("#where", HTMLOutputElement);
  const playButton = find("#play", HTMLButtonElement);
  const rows = Number(find(".tour", SVGSVGElement).dataset.rows);
  const stops = document.querySelectorAll(".stop");
  const length = Number(slider.max);

  // The path is "M<col> <row>" and then the moves, such as "l+2-1". One that crosses a joined edge goes on to where
  // it enters, as in "l+2-1M-1 4l+2-1".
  const path = route.getAttribute("d") ?? "";
  const [start, startCol, startRow] = path.match(/^M(\d+) (\d+)/) ?? [""];
  const colOf = [Number(startCol)];
  const rowOf = [Number(startRow)];
  const drawnUpTo = [start.length];
  for (const move of path.matchAll(/l([+-]\d)([+-]\d)(?:M(-?\d+) (-?\d+)l\S\d\S\d)?/g)) {
    const [text, right, down, col = colOf.at(-1), row = rowOf.at(-1)] = move;
    colOf.push(Number(col) + Number(right));
    rowOf.push(Number(row) + Number(down));
    drawnUpTo.push(move.index + text.length);
  }

  /** @type {(col: number) => string} */
  const fileName = (col) => (col < 26 ? "" : fileName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));

  /** @type {(number: number) => void} */
  const show = (number) => {
    slider.value = String(number);
    const shown = slider.valueAsNumber;
    const [col, row] = [colOf[shown - 1], rowOf[shown - 1]];
    route.setAttribute("d", path.slice(0, drawnUpTo[shown - 1]));
    knight.setAttribute("transform", `translate(${col} ${row})`);
    stops.forEach((stop, index) => stop.classList.toggle("ahead", index >= shown));
    document.querySelector(".closing")?.classList.toggle("ahead", shown < length);
    caption.value = `Square ${shown.toLocaleString("en")} of ${length.toLocaleString("en")}: ${fileName(col)}${rows - row}`;
    slider.setAttribute("aria-valuetext", caption.value);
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
    // A focused slider or radio button has its own use for the keys.
    if (event.target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey) return;
    const squares = { ArrowLeft: -1, ArrowRight: 1, Home: -length, End: length }[event.key];
    if (squares === undefined) return;
    event.preventDefault();
    step(squares);
  });
  window.addEventListener("beforeprint", () => step(length));

  find(".controls", HTMLElement).hidden = false;
  show(length);
}
