import "./countdown.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { client, connection } from "#client/common/session/session.js";
import { timeLeft } from "./clocks.js";
import { useTicking } from "./time.js";

const HURRY_SECONDS = 10;

/** The whole seconds left until a moment on the server's clock. They stand still while the server is out of reach. */
export function useSecondsLeft(deadline: number): { seconds: number; isPaused: boolean } {
  useTicking();
  const isPaused = connection.value !== "online";
  const now = useRef(client.serverNow());
  if (!isPaused) now.current = client.serverNow();
  return { seconds: Math.max(0, Math.ceil((deadline - now.current) / 1000)), isPaused };
}

/** Screen readers do not read out each second. */
export function Countdown({ deadline }: { deadline: number }): JSX.Element {
  const { seconds, isPaused } = useSecondsLeft(deadline);
  return (
    <span class={`clock ${isPaused ? "muted" : seconds <= HURRY_SECONDS ? "bad" : ""}`} role="timer" aria-live="off">
      {timeLeft(seconds)}
      {isPaused && " (paused)"}
    </span>
  );
}
