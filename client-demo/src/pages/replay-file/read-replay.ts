import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { type Frame, type Recording, framesOf } from "#client/common/room/recording.js";

const MOST_MEGABYTES = 100;

export interface OpenedReplay {
  recording: Recording;
  frames: Frame[];
}

/** A replay that was downloaded from a server or saved by the arena, or why the file is none. */
export async function readReplayFile(file: File): Promise<Outcome<OpenedReplay>> {
  const bad = (cause: string): Outcome<never> => refuse("INVALID", `${file.name} ${cause}.`);
  if (file.size > MOST_MEGABYTES * 2 ** 20) return bad(`is larger than ${MOST_MEGABYTES} MB`);
  const text = await file.text().catch(() => null);
  if (text === null) return bad("could not be read");
  let recording: Recording;
  try {
    recording = JSON.parse(text) as Recording;
  } catch {
    return bad("is not a replay: it is not JSON, or it has been cut short");
  }
  if (typeof recording?.state?.game !== "string" || !Array.isArray(recording.diffs)) {
    return bad("is JSON, but not a replay: it lacks a state or its diffs");
  }
  try {
    const frames = framesOf(recording);
    return frames.at(-1)?.state.result ? { ok: true, recording, frames } : bad("stops before its match has ended");
  } catch {
    return bad("is damaged: its steps cannot be applied");
  }
}
