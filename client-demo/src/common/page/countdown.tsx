import "./countdown.css";
import type { JSX } from "preact";
import { client } from "#client/common/session/session.js";
import { timeLeft } from "./clocks.js";
import { useTicking } from "./time.js";

const HURRY_SECONDS = 10;

/** The time left until a moment on the server's clock. Screen readers do not read out each second. */
export function Countdown({ deadline }: { deadline: number }): JSX.Element {
  useTicking();
  const seconds = Math.max(0, Math.ceil((deadline - client.serverNow()) / 1000));
  return (
    <span class={`clock ${seconds <= HURRY_SECONDS ? "bad" : ""}`} role="timer" aria-live="off">
      {timeLeft(seconds)}
    </span>
  );
}
