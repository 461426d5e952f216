// The screen of Heirlooms, in plain DOM. Players' names go in as text, never as HTML.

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

  const mayBid = () => room.isMyTurn && room.view.bid === null;

  function bid(at) {
    const card = room.view?.hand[at];
    if (!mayBid() || card === undefined) return;
    // The card leaves the hand at once. What the others bid, and the card that is drawn, only the server knows.
    function predict(board, view) {
      view.hand.splice(view.hand.indexOf(card), 1);
      view.bid = card;
      board.heirs.find(({ seatId }) => seatId === room.seatId).hasBid = true;
    }
    room.act({ event: "bid", payload: { card } }, { predict });
  }

  function draw() {
    const { board, options, result } = room.state;
    const offer = [`${board.status} of ${options.rounds}. This heirloom is worth `, make("b", {}, board.prize)];
    prize.replaceChildren(...(result ? ["The sale is over."] : offer));
    heirs.replaceChildren(...board.heirs.map((heir) => heirTile(heir, room)));
    hand.hidden = room.view === null || result !== null;
    for (const [at, button] of cards.entries()) {
      const card = room.view?.hand[at];
      const ariaDisabled = String(!mayBid());
      Object.assign(button, { hidden: !card, textContent: card, ariaLabel: `Bid ${card}`, ariaDisabled });
    }
    whisper.textContent = (room.view?.seen ?? [])
      .map(({ name, hand }) => `${name} holds ${hand.join(", ")}.`)
      .join(" ");
  }

  /** A digit bids that card. */
  function onKey({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || target.closest("input, textarea, select, dialog")) return;
    bid(room.view?.hand.indexOf(Number(key)));
  }

  draw();
  const stopDrawing = room.on("change", draw);
  document.addEventListener("keydown", onKey);
  return () => {
    stopDrawing();
    document.removeEventListener("keydown", onKey);
    element.replaceChildren();
  };
}
