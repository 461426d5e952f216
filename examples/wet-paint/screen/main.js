// The screen of Wet Paint, on a canvas. Steer with the arrow keys or WASD, by swiping, or with the buttons.

const STYLES = new URL("./style.css", import.meta.url).href;
const TILE = 32;
const SWIPE_PX = 18;
const COLOURS = { ".": "#231c2e", 1: "#f0b95c", 2: "#56b4e9", 3: "#e4719b", 4: "#3cc29a" };
const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };
const KEYS = { arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right" };
const LETTERS = { w: "up", a: "left", s: "down", d: "right" };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function drawToken(pen, { x, y }, text, fill, ink, radius = 0.55) {
  const [left, top] = [(x + 0.5) * TILE, (y + 0.5) * TILE];
  pen.beginPath();
  pen.arc(left, top, radius * TILE, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: ink, lineWidth: 3 });
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: ink, font: "bold 22px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, left, top + 1);
}

function drawFloor(pen, { floor, painters, bucket }, mySeatId) {
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  for (const [y, row] of floor.entries()) {
    for (const [x, mark] of [...row].entries()) {
      pen.fillStyle = COLOURS[mark];
      pen.fillRect(x * TILE + 1, y * TILE + 1, TILE - 2, TILE - 2);
    }
  }
  drawToken(pen, bucket, "★", "#7b4fd6", "#fff");
  for (const [seatId, painter] of Object.entries(painters)) {
    if (seatId === mySeatId) drawToken(pen, painter, ARROWS[painter.heading], "#fff", "#000", 0.75);
    else drawToken(pen, painter, painter.mark, COLOURS[painter.mark], "#000");
  }
}

function scoreOf([seatId, { mark }], { state, seatId: mySeatId }) {
  const tiles = state.board.floor.join("").split(mark).length - 1;
  const swatch = make("i", {}, mark);
  swatch.style.background = COLOURS[mark];
  const name = seatId === mySeatId ? "You" : state.seats[seatId].name;
  return make("li", {}, swatch, make("bdi", {}, name), make("b", {}, tiles));
}

export default function mount(element, room) {
  const size = room.state.board.floor.length * TILE;
  const canvas = make("canvas", { width: size, height: size, role: "img", ariaLabel: "The floor" });
  const clock = make("p", { role: "timer" });
  const scores = make("ul", { ariaLabel: "Tiles painted" });
  const buttons = Object.entries(ARROWS).map(([heading, arrow]) => {
    const press = () => steer(heading);
    // A finger steers as it lands. A click with no pointer comes from the keyboard or a screen reader.
    const onclick = ({ detail }) => detail === 0 && press();
    return make("button", { ariaLabel: `Steer ${heading}`, onpointerdown: press, onclick }, arrow);
  });
  const pad = make("div", { className: "pad" }, ...buttons);
  const game = make("div", { className: "wet-paint" }, canvas, pad, clock, scores);
  element.append(make("link", { rel: "stylesheet", href: STYLES }), game);

  function steer(heading) {
    const predict = ({ painters }) => (painters[room.seatId].heading = heading);
    if (room.isMyTurn) room.act({ event: "steer", payload: { heading }, anyTurn: true }, { predict });
  }

  function draw() {
    const { board, options, result } = room.state;
    drawFloor(canvas.getContext("2d"), board, room.seatId);
    const start = room.seatId ? "Get ready. You are the white arrow." : "Get ready.";
    const left = `${Math.ceil(options.seconds - board.tick / 10)} s left`;
    clock.textContent = result ? "Rollers down." : board.tick === 0 ? start : left;
    scores.replaceChildren(...Object.entries(board.painters).map((entry) => scoreOf(entry, room)));
    pad.hidden = !room.isMyTurn;
  }

  function onKey(event) {
    const heading = KEYS[event.key?.toLowerCase()] ?? LETTERS[event.key?.toLowerCase()];
    const isOthers = event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, dialog");
    if (!heading || isOthers || !room.isMyTurn) return;
    event.preventDefault();
    if (!event.repeat) steer(heading);
  }

  let swipe = null;
  canvas.onpointerdown = ({ x, y }) => (swipe = { x, y });
  canvas.onpointermove = ({ x, y, buttons: pressed }) => {
    if (!pressed || !swipe) return;
    const [across, down] = [x - swipe.x, y - swipe.y];
    if (Math.hypot(across, down) < SWIPE_PX) return;
    const heading = Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    if (heading !== swipe.heading) steer(heading);
    swipe = { x, y, heading };
  };

  draw();
  const stopDrawing = room.on("change", draw);
  document.addEventListener("keydown", onKey);
  return () => {
    stopDrawing();
    document.removeEventListener("keydown", onKey);
    element.replaceChildren();
  };
}
