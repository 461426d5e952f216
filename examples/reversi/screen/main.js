// The screen of Reversi. The board is one stop for Tab, and the arrow keys move within it.

const STYLES = new URL("./style.css", import.meta.url).href;
const SEATS = { b: "black1", w: "white1" };
const COLOURS = { b: "black", w: "white", ".": "empty" };
const OFFERS = { draw: "offers a draw", takeBack: "asks to take a move back" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const WAYS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

export const fullPage = true;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The cell one step away, or -1 beyond the edge. */
function beside(size, cell, [down, across]) {
  const [row, col] = [Math.floor(cell / size) + down, (cell % size) + across];
  return row >= 0 && row < size && col >= 0 && col < size ? row * size + col : -1;
}

/** The discs that turn over if the side to move plays this cell. */
function flips({ cells, size, toMove }, cell) {
  return (cells[cell] === "." ? WAYS : []).flatMap((way) => {
    const line = [];
    let at = beside(size, cell, way);
    for (; cells[at] === (toMove === "b" ? "w" : "b"); at = beside(size, at, way)) line.push(at);
    return cells[at] === toMove ? line : [];
  });
}

/** Shows a move before the server has answered. Who moves next is left to it. */
function putDisc(board, cell) {
  const turned = [cell, ...flips(board, cell)];
  board.cells = [...board.cells].map((old, at) => (turned.includes(at) ? board.toMove : old)).join("");
  board.last = cell;
}

function scoreOf(disc, { state: { board, seats, result }, seatId }) {
  return make(
    "li",
    { className: !result && board.toMove === disc ? "to-move" : "" },
    make("b", { className: COLOURS[disc] }, board.cells.split(disc).length - 1),
    make("bdi", {}, seatId === SEATS[disc] ? "You" : seats[SEATS[disc]].name),
    make("small", {}, COLOURS[disc]),
  );
}

export default function mount(element, room) {
  const { size } = room.state.board;
  const isOpen = (cell) => room.isMyTurn && room.state === room.confirmed && flips(room.state.board, cell).length > 0;
  /** The buttons are made once, so that a diff never takes away the focus or a tap. */
  function button(text, action, predict) {
    const made = make(
      "button",
      { onclick: () => made.ariaDisabled !== "true" && room.act(action(), { predict }) },
      text,
    );
    return made;
  }

  const cells = Array.from({ length: size * size }, (_, cell) =>
    button(
      "",
      () => ({ event: "place", payload: { cell } }),
      (board) => putDisc(board, cell),
    ),
  );
  const grid = make("div", { className: "grid", role: "group", ariaLabel: "The board", onkeydown }, ...cells);
  grid.style.setProperty("--size", size);
  grid.addEventListener("focusin", ({ target }) => stopAt(cells.indexOf(target)));
  const offer = (kind) => () => ({ event: "offer", payload: { kind } });
  const answer = (accept) => () => ({ event: "answer", payload: { kind: room.state.board.offer.kind, accept } });
  const [offerDraw, takeBack] = [button("Offer a draw", offer("draw")), button("Take back", offer("takeBack"))];
  // Apart from the offers, so that an offer which arrives as a finger lands is not accepted by it.
  const answers = make(
    "div",
    { className: "answers" },
    button("Accept", answer(true)),
    button("Decline", answer(false)),
  );
  const offers = make("div", { className: "asks" }, offerDraw, takeBack);
  const [scores, news] = [make("ul", { ariaLabel: "Discs" }), make("p", { role: "status" })];
  const talk = make("div", { className: "talk" }, news, answers);
  const game = make("div", { className: "reversi" }, scores, make("div", { className: "space" }, grid), talk, offers);
  element.append(make("link", { rel: "stylesheet", href: STYLES }), game);

  function stopAt(stop) {
    cells.forEach((cell, at) => (cell.tabIndex = at === stop ? 0 : -1));
  }

  function onkeydown(event) {
    if (!ARROWS[event.key] || !room.seatId) return;
    event.preventDefault();
    cells[beside(size, cells.indexOf(event.target), ARROWS[event.key])]?.focus();
  }

  function draw() {
    const { board, seats, result, paused } = room.state;
    const mine = Object.keys(SEATS).find((disc) => SEATS[disc] === room.seatId);
    cells.forEach((cell, at) => {
      const place = `${"ABCDEFGH"[at % size]}${Math.floor(at / size) + 1}`;
      const colour = COLOURS[board.cells[at]];
      cell.textContent = at < size || at % size === 0 ? place : "";
      cell.className = `${colour} ${at === board.last ? "last" : ""}`;
      cell.ariaLabel = isOpen(at) ? `Play ${place}` : `${place}, ${colour}`;
      cell.ariaDisabled = String(!isOpen(at));
    });
    if (!grid.contains(document.activeElement))
      stopAt(
        Math.max(
          0,
          cells.findIndex((_, at) => isOpen(at)),
        ),
      );
    scores.replaceChildren(scoreOf("b", room), scoreOf("w", room));

    const standing = result ? null : board.offer;
    const theirs = standing && `${seats[SEATS[standing.by]].name} ${OFFERS[standing.kind]}.`;
    news.textContent = standing && standing.by === mine ? "Your offer waits for an answer." : theirs;
    answers.hidden = !mine || !standing || standing.by === mine;
    // A bot answers no offer.
    offers.hidden = !mine || result !== null || Object.values(seats).some(({ bot }) => bot);
    const mayOffer = !paused && !standing && !board.offered.includes(mine);
    offerDraw.ariaDisabled = String(!mayOffer);
    takeBack.ariaDisabled = String(!mayOffer || !board.before[mine]);
  }

  draw();
  const stopDrawing = room.on("change", draw);
  return () => {
    stopDrawing();
    element.replaceChildren();
  };
}
