// The screen of Brag. People come and go, so the seats are drawn anew from each board.

const STYLES = new URL("./style.css", import.meta.url).href;

export const fullPage = true;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const faceUp = (card) => make("span", { className: "card" }, card);
const faceDown = () => make("span", { className: "card back" });

function seatTile({ seatId, stack, stake, isIn }, { state, seatId: mySeatId }) {
  const { shown, pot } = state.board;
  const isToAct = state.turn?.seatIds.includes(seatId);
  const cards = shown[seatId]?.map(faceUp) ?? (isIn ? [faceDown(), faceDown()] : []);
  const idle = stake > 0 ? "folded" : pot > 0 ? "next hand" : "";
  return make(
    "li",
    { className: isToAct ? "to-act" : "" },
    make("bdi", {}, seatId === mySeatId ? "You" : state.seats[seatId].name),
    make("small", {}, `${stack} ${stack === 1 ? "chip" : "chips"}`),
    make("span", { className: "cards" }, ...cards),
    make("small", { className: "stake" }, isIn ? `${isToAct ? "to act, " : ""}in for ${stake}` : idle),
  );
}

export default function mount(element, room) {
  const seats = make("ul", { ariaLabel: "The table" });
  const [pot, status, news] = [make("b", {}), make("span", {}), make("span", { className: "news" })];
  const middle = make("p", { className: "middle" }, pot, status, news);
  const hand = make("div", { className: "cards", role: "group", ariaLabel: "Your cards" });
  const purse = make("small", {});
  // The buttons are made once, so that a diff never takes away the focus or a tap.
  const [fold, call, raise] = ["fold", "call", "raise"].map((event) => {
    const button = make("button", {
      onclick: () => button.ariaDisabled === "false" && play(event),
    });
    return button;
  });
  const mine = make("div", { className: "mine" }, hand, purse, make("div", { className: "moves" }, fold, call, raise));
  const game = make("div", { className: "brag" }, make("div", { className: "felt" }, seats, middle), mine);
  element.append(make("link", { rel: "stylesheet", href: STYLES }), game);

  /** The chips go in at once. Whose turn is next, and who takes the pot, is left to the server. */
  function play(event) {
    const { players, raiseTo } = room.state.board;
    const stake = event === "raise" ? raiseTo : Math.max(...players.map((player) => player.stake));
    function predict(board) {
      const me = board.players.find(({ seatId }) => seatId === room.seatId);
      if (event === "fold") return Object.assign(me, { isIn: false });
      board.pot += stake - me.stake;
      Object.assign(me, { stack: me.stack - (stake - me.stake), stake });
    }
    room.act({ event, payload: {} }, { predict });
  }

  function drawMine({ stake }) {
    const { state, view } = room;
    const isMyTurn = room.isMyTurn && state === room.confirmed;
    const { players, raiseTo, shown } = state.board;
    const owed = Math.max(...players.map((player) => player.stake)) - stake;
    hand.replaceChildren(...(shown[room.seatId] ?? view.cards).map(faceUp));
    const isPractice = Object.values(state.seats).some(({ bot }) => bot);
    purse.textContent = isPractice ? "Practice: your purse is not touched" : `Your purse: ${view.purse}`;
    const offer = (button, textContent, isOpen) =>
      Object.assign(button, { textContent, ariaDisabled: String(!isOpen) });
    offer(fold, "Fold", isMyTurn);
    offer(call, owed > 0 ? `Call ${owed}` : "Check", isMyTurn);
    offer(raise, raiseTo ? `Raise to ${raiseTo}` : "Raise", isMyTurn && raiseTo !== null);
  }

  function draw({ events }) {
    const { board, options, result } = room.state;
    const me = board.players.find(({ seatId }) => seatId === room.seatId);
    seats.replaceChildren(...board.players.map((player) => seatTile(player, room)));
    pot.textContent = `Pot ${board.pot}`;
    const progress = board.players.length < 2 ? board.status : `${board.status} of ${options.hands}`;
    status.textContent = result ? "The table is closed." : progress;
    const won = events.find(({ type }) => type === "won");
    if (won || board.pot > 0) news.textContent = won?.message ?? "";
    mine.hidden = !me || !room.view || result !== null;
    if (!mine.hidden) drawMine(me);
  }

  draw({ events: [] });
  const stopDrawing = room.on("change", draw);
  return () => {
    stopDrawing();
    element.replaceChildren();
  };
}
