import "./countdown.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { client, connection } from "#client/common/session/session.js";
import { useTicking, timeLeft } from "./time.js";

export const HURRY_SECONDS = 10;

/** The server's time, as it passes. It stands still while the server is out of reach. */
export function useServerNow(): number {
  useTicking();
  const now = useRef(client.serverNow());
  if (connection.value === "online") now.current = client.serverNow();
  return now.current;
}

/** The whole seconds left until a moment on the server's clock. */
export function useSecondsLeft(deadline: number): { seconds: number; isPaused: boolean } {
  const seconds = Math.max(0, Math.ceil((deadline - useServerNow()) / 1000));
  return { seconds, isPaused: connection.value !== "online" };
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
