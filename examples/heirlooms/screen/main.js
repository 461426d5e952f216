// The screen of Heirlooms, in plain DOM. Players' names go in as text, never as HTML.

/** The page's content policy refuses <style> and style="", so the styles are a file in this folder. */
const STYLES = new URL("./style.css", import.meta.url).href;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function heirTile({ seatId, hasBid, score }, { state, view, seatId: mySeatId }) {
  const { lastRound } = state.board;
  const isMe = seatId === mySeatId;
  const bid = hasBid ? (isMe ? `bid ${view.bid}` : "has bid") : "thinking…";
  const hasWon = lastRound?.winner === seatId;
  return make(
    "li",
    { className: isMe ? "me" : "" },
    make("bdi", {}, isMe ? "You" : state.seats[seatId].name),
    make("b", {}, `${score} ${score === 1 ? "point" : "points"}`),
    make("span", { className: `card ${hasWon ? "won" : ""}` }, lastRound?.bids[seatId] ?? "–"),
    make("small", {}, lastRound ? (hasWon ? "won" : "last round") : "no card yet"),
    make("small", { className: hasBid ? "done" : "" }, state.result ? "" : bid),
  );
}

export default function mount(element, room) {
  const prize = make("p", { className: "prize" });
  const heirs = make("ul", { className: "heirs" });
  const whisper = make("p", { className: "whisper" });
  // The buttons are made once, so that a diff never takes away the focus or a tap.
  const cards = [0, 1, 2, 3].map((at) => make("button", { className: "card", onclick: () => bid(at) }));
  const hand = make("div", { className: "hand", role: "group", ariaLabel: "Your hand" }, ...cards);
  const table = make("div", { className: "heirlooms" }, prize, heirs, hand, whisper);
  element.append(make("link", { rel: "stylesheet", href: STYLES }), table);

  function bid(at) {
    const card = room.view?.hand[at];
    if (room.isMyTurn && card !== undefined) room.act({ event: "bid", payload: { card } });
  }

  function draw({ events }) {
    const { board, options, result } = room.state;
    const offer = [`${board.status} of ${options.rounds}. This heirloom is worth `, make("b", {}, board.prize)];
    prize.replaceChildren(...(result ? ["The sale is over."] : offer));
    heirs.replaceChildren(...board.heirs.map((heir) => heirTile(heir, room)));
    hand.hidden = room.view === null || result !== null;
    for (const [at, button] of cards.entries()) {
      const card = room.view?.hand[at];
      const ariaDisabled = String(!room.isMyTurn);
      Object.assign(button, { hidden: !card, textContent: card, ariaLabel: `Bid ${card}`, ariaDisabled });
    }
    const glimpses = events.filter(({ type }) => type === "glimpsed").map(({ message }) => message);
    if (events.some(({ type }) => type === "sold")) whisper.textContent = glimpses.join(" ");
  }

  /** A digit bids that card. */
  function onKey({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || target.closest("input, textarea, select, dialog")) return;
    bid(room.view?.hand.indexOf(Number(key)));
  }

  draw({ events: [] });
  const stopDrawing = room.on("change", draw);
  document.addEventListener("keydown", onKey);
  return () => {
    stopDrawing();
    document.removeEventListener("keydown", onKey);
    element.replaceChildren();
  };
}
