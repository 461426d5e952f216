import { soundOn } from "./preferences.js";

/** A tone that glides from one pitch to another, in hertz, over so many seconds, after a delay. */
type Note = [wave: OscillatorType, from: number, to: number, seconds: number, delay?: number];

const SOUNDS = {
  turn: [
    ["sine", 660, 660, 0.25],
    ["sine", 880, 880, 0.4, 0.1],
  ],
  step: [["triangle", 150, 70, 0.1]],
  hit: [
    ["sawtooth", 240, 50, 0.22],
    ["square", 90, 40, 0.16],
  ],
  miss: [["sine", 520, 260, 0.16]],
  magic: [
    ["sine", 440, 880, 0.3],
    ["sine", 660, 1320, 0.35, 0.08],
  ],
  gain: [
    ["triangle", 523, 523, 0.14],
    ["triangle", 784, 784, 0.25, 0.1],
  ],
  fright: [
    ["sawtooth", 620, 180, 0.6],
    ["sine", 660, 190, 0.7],
  ],
  slam: [["square", 70, 28, 0.35]],
  death: [
    ["triangle", 196, 49, 0.9],
    ["sine", 98, 41, 1.1],
  ],
  chat: [["sine", 990, 990, 0.08]],
  victory: [
    ["triangle", 392, 392, 0.3],
    ["triangle", 523, 523, 0.3, 0.15],
    ["triangle", 659, 659, 0.3, 0.3],
    ["triangle", 784, 784, 0.9, 0.45],
  ],
  defeat: [
    ["triangle", 311, 311, 0.4],
    ["triangle", 262, 262, 0.4, 0.25],
    ["triangle", 196, 185, 1.1, 0.5],
  ],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SOUNDS;

let context: AudioContext | undefined;

/** Safari calls a context `interrupted`, not `suspended`, after a call or a visit to another app. */
function resume(): void {
  if (soundOn.value && context && context.state !== "running") context.resume().catch(() => undefined);
}

document.addEventListener("visibilitychange", () => document.hidden || resume());

// Browsers let a page make sound only after a gesture.
for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => {
    if (!soundOn.value || navigator.userActivation?.hasBeenActive === false) return;
    context ??= new AudioContext();
    resume();
  });
}

export function play(sound: Sound): void {
  if (!soundOn.value || context?.state !== "running") return;
  for (const [wave, from, to, seconds, delay = 0] of SOUNDS[sound] as Note[]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: wave });
    const volume = new GainNode(context, { gain: 0 });
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(wave === "sine" || wave === "triangle" ? 0.12 : 0.05, start + 0.01)
      .exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
