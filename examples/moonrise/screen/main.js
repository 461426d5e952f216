// The screen of Moonrise. With a seat it is a controller, and without one it is the board that everyone may see.

const STYLES = new URL("./style.css", import.meta.url).href;
const POWERS = {
  wolf: "Each night, agree with the pack on a victim.",
  seer: "Each night, learn one player's role.",
  villager: "Find the wolves, and vote them out.",
};
const VERBS = { wolf: "Take", seer: "Look at" };

export const fullPage = true;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function promptFor({ state: { board, result, paused }, view, isMyTurn }, me, nameOf) {
  if (result?.reason === "wolves") return "The wolves have the village.";
  if (result) return result.reason === "village" ? "The last wolf is gone." : "The game is over.";
  if (paused) return "Time stands still.";
  if (!me) return board.isNight ? "The village sleeps, and the wolves hunt." : "Talk it over, and vote.";
  if (!me.isAlive) return "You are out. Give nothing away.";
  if (view.choice) return `You chose ${view.choice === me.seatId ? "nobody" : nameOf(view.choice)}.`;
  if (!board.isNight) return "Who should be driven out?";
  if (!isMyTurn) return "You sleep until morning.";
  return view.role === "wolf" ? "Who is taken tonight?" : "Whose role will you learn?";
}

function noteOn({ seatId, isAlive, isAway, vote }, nameOf) {
  if (!isAlive) return "out";
  if (vote) return vote === seatId ? "abstains" : `votes ${nameOf(vote)}`;
  return isAway ? "away" : "";
}

export default function mount(element, room) {
  const nameOf = (seatId) => room.state.seats[seatId].name;
  /** Whom this player has pressed, and in which turn. It is sent once they confirm. */
  let picked = null;

  const [title, prompt] = [make("h2", {}), make("p", { role: "status" })];
  const role = make("p", { className: "role" });
  // The buttons are made once, so that a diff never takes away the focus or a tap.
  const tiles = room.state.board.people.map(({ seatId }) =>
    room.seatId
      ? make("button", { className: "person", onclick: () => pick(seatId) })
      : make("div", { className: "person" }),
  );
  const village = make("ul", { ariaLabel: "The village" }, ...tiles.map((tile) => make("li", {}, tile)));
  village.dataset.size = tiles.length > 9 ? "large" : "small";
  const confirm = make("button", { className: "confirm", onclick: () => picked && choose(picked.seatId) });
  const pass = make("button", { onclick: () => choose(room.seatId) }, "Nobody");
  const choices = make("div", { className: "choices" }, confirm, pass);
  const sky = make("div", { className: "sky" }, make("i", {}), title, prompt);
  const game = make("div", { className: "moonrise" }, sky, role, village, choices);
  element.append(make("link", { rel: "stylesheet", href: STYLES }), game);

  const mayChoose = () => room.isMyTurn && room.state === room.confirmed;

  function mayPick(seatId) {
    const { isNight, people } = room.state.board;
    if (!mayChoose() || seatId === room.seatId) return false;
    const isPackmate = isNight && room.view.role === "wolf" && room.view.known[seatId] === "wolf";
    return !isPackmate && people.some((one) => one.seatId === seatId && one.isAlive);
  }

  function pick(seatId) {
    if (mayPick(seatId)) picked = { seatId, turn: room.state.turn.number };
    draw();
  }

  function choose(seatId) {
    // The choice shows at once. What the seer learns by it, only the server knows.
    function predict({ isNight, people }, view) {
      view.choice = seatId;
      if (!isNight) people.find((one) => one.seatId === room.seatId).vote = seatId;
    }
    if (mayChoose()) room.act({ event: "choose", payload: { seatId } }, { predict });
  }

  function drawPerson(person, at) {
    const { seatId, isAlive } = person;
    const known = person.role ?? (seatId === room.seatId ? room.view.role : room.view?.known[seatId]);
    const votes = room.state.board.people.filter((one) => one !== person && one.isAlive && one.vote === seatId).length;
    const face = make("i", { ariaHidden: "true" }, [...nameOf(seatId)][0].toUpperCase());
    face.style.setProperty("--hue", at * 137);
    tiles[at].className = `person ${known ?? ""} ${isAlive ? "" : "out"}`;
    tiles[at].replaceChildren(
      face,
      make("bdi", {}, seatId === room.seatId ? "You" : nameOf(seatId)),
      make("small", {}, [known, noteOn(person, nameOf)].filter(Boolean).join(", ")),
      votes > 0 ? make("b", { role: "img", ariaLabel: `Votes: ${votes}` }, votes) : "",
    );
    if (!room.seatId) return;
    tiles[at].ariaDisabled = String(!mayPick(seatId));
    tiles[at].ariaPressed = String(seatId === (room.view.choice ?? picked?.seatId));
  }

  function draw() {
    const { state, view } = room;
    const { status, isNight, people } = state.board;
    const me = people.find(({ seatId }) => seatId === room.seatId);
    if (picked && (picked.turn !== state.turn?.number || !mayPick(picked.seatId))) picked = null;
    game.classList.toggle("day", !isNight);
    title.textContent = status;
    prompt.textContent = promptFor(room, me, nameOf);
    role.hidden = !me;
    if (me)
      role.replaceChildren(make("b", { className: view.role }, `You are a ${view.role}.`), " ", POWERS[view.role]);
    people.forEach(drawPerson);
    choices.hidden = !me || state.result !== null;
    confirm.textContent = picked
      ? `${isNight ? VERBS[view.role] : "Vote for"} ${nameOf(picked.seatId)}`
      : "Pick a player";
    confirm.ariaDisabled = String(!picked);
    pass.ariaDisabled = String(!mayChoose());
  }

  draw();
  const stopDrawing = room.on("change", draw);
  return () => {
    stopDrawing();
    element.replaceChildren();
  };
}
