import { saveAsJson } from "#client/common/page/save-file.js";
import "./replay.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MatchResult } from "#sdk/index.js";
import { wonSentence } from "#shared/engine/room/result-words.js";
import { Button, Panel, SideTag, copyText, icon, inReadingOrder, useHotkeys } from "#client/design/index.js";
import { Banks } from "#client/common/room/clocks.js";
import { Log } from "#client/common/room/log.js";
import { useRecentEvents } from "#client/common/room/recent-events.js";
import { PlayerLink } from "#client/pages/players/player-link.js";
import { lineUp } from "#client/common/room/line-up.js";
import { MatchStanding } from "#client/common/room/match-standing.js";
import { MatchLayout } from "#client/common/room/match-layout.js";
import { eventsOf, latestOf } from "#client/common/room/steps.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { isCompact } from "#client/common/page/phone.js";
import { address } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { type Frame, type Recording, positionOf } from "#client/common/room/recording.js";
import { WatchedBoard } from "#client/common/room/watched-board.js";
import { Graph, Swings } from "#client/common/review/index.js";
import { HardBotHint } from "./hard-bot-hint.js";

const STEP_MS = 1400;
/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 350;
const SPEEDS = [0.5, 1, 2, 4, 8];

interface ReplayProps {
  roomId: string;
  game: LoadedGame;
  recording: Recording;
  frames: Frame[];
  /** For a replay from a file, which has no address to share and no players to look up. */
  fileTools?: JSX.Element;
}

/**
 * Where the address points. `?version=` is one step. `?turn=` is the start of that turn, or the end of the match for
 * `end` and any later turn. A link to the room itself leads to the result.
 */
function linkedFrame(frames: Frame[]): number {
  const version = address.peek().searchParams.get("version");
  const step = frames.findIndex(({ diff }) => String(diff.version) === version);
  if (step >= 0) return step;
  const turn = address.peek().searchParams.get("turn") ?? (address.peek().pathname.startsWith("/room/") ? "end" : "");
  if (turn !== "end" && !/^\d+$/.test(turn)) return 0;
  return frames.findIndex(({ state }) => state.turn === null || state.turn.number >= Number(turn));
}

export function Replay({ roomId, game: { card, screens }, recording, frames, fileTools }: ReplayProps): JSX.Element {
  const [index, setIndex] = useState(() => linkedFrame(frames));
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { recent, show, clear } = useRecentEvents(screens);
  const last = frames.length - 1;
  const { state, diff } = frames[index] as Frame;
  const end = (frames[last] as Frame).state;
  const position = positionOf(frames, index);
  const link = shareUrl(`/replay/${roomId}?version=${diff.version}`);
  const steps = frames.slice(0, index + 1).flatMap(({ diff }) => (diff.events.length > 0 ? [diff] : []));
  const [opened, open] = useState<string | null>(null);
  useTitle(`${lineUp(Object.values(state.seats), state.capacity)} · ${card.title} replay`);

  function goTo(next: number): void {
    const frame = frames[next];
    if (!frame) return;
    if (next === index + 1) show(frame.diff.events);
    else clear();
    setIndex(next);
  }
  function jumpTo(next: number): void {
    setPlaying(false);
    goTo(next);
  }
  function playOrPause(): void {
    if (!playing) goTo(index === last ? 0 : index + 1);
    setPlaying(!playing);
  }

  useEffect(() => {
    if (!playing || index === last) return setPlaying(false);
    const stepMs = screens.stepMs?.(state, (frames[index + 1] as Frame).state, last) ?? STEP_MS;
    const timer = setTimeout(() => goTo(index + 1), stepMs / speed);
    return () => clearTimeout(timer);
  }, [playing, index, speed]);
  // So that a reload comes back to this step.
  useEffect(() => {
    if (index === 0 && location.search === "") return undefined;
    const timer = setTimeout(() => history.replaceState(null, "", `?version=${diff.version}`), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [index]);
  useHotkeys(
    {
      ArrowLeft: () => jumpTo(index - 1),
      ArrowRight: () => jumpTo(index + 1),
      Home: () => jumpTo(0),
      End: () => jumpTo(last),
      k: playOrPause,
    },
    ["ArrowLeft", "ArrowRight"],
  );

  const atStart = index === 0 ? "This is the start of the match." : null;
  const atEnd = index === last ? "This is the end of the match." : null;
  const verdict = wonSentence({ ...end, result: end.result as MatchResult }, screens.judge?.commentary);
  const review = (
    <>
      {screens.hardBot && !(fileTools && screens.hardBot.isOnServer) && (
        <HardBotHint start={screens.hardBot.start} state={state} at={{ roomId, version: diff.version }} />
      )}
      {end.outlook && (
        <Panel title="Where it turned" icon="scales">
          <Swings
            frames={frames}
            onOpen={(step) => {
              jumpTo(step);
              open(null);
            }}
          />
        </Panel>
      )}
      <Panel title="Players" icon="three-friends">
        {Object.entries(state.seats).map(([seatId, seat]) => (
          <p key={seatId} class="row spread">
            <PlayerLink {...seat} bot={seat.bot || fileTools !== undefined} /> <SideTag side={seat.side} />
          </p>
        ))}
        <p class="muted">{verdict}</p>
      </Panel>
    </>
  );
  return (
    <MatchLayout
      {...{ card, state, opened, open }}
      stage="replay"
      tools={
        fileTools ?? (
          <>
            <Button kind="quiet" icon="linked-rings" onClick={() => copyText(link, "Link to this step")}>
              Link to step
            </Button>
            <Button kind="quiet" icon="save-arrow" onClick={() => saveAsJson(`${card.id}-${roomId}.json`, recording)}>
              Download
            </Button>
          </>
        )
      }
      sheets={[
        { title: "Log", icon: "scroll-quill", content: <Log steps={steps} /> },
        { title: "Review", icon: "scales", content: review },
      ]}
    >
      <div class="panel replay-controls" role="group" aria-label="Replay controls">
        <div class="replay-buttons">
          <Button icon="previous-button" label="To the start" why={atStart} onClick={() => jumpTo(0)} />
          <Button
            icon="fast-backward-button"
            label="Step back"
            repeats
            why={atStart}
            onClick={() => jumpTo(index - 1)}
          />
          <Button
            kind="primary"
            icon={playing ? icon("pause-button") : icon("play-button")}
            label={playing ? "Pause" : "Play"}
            onClick={playOrPause}
          />
          <Button
            icon="fast-forward-button"
            label="Step forward"
            repeats
            why={atEnd}
            onClick={() => jumpTo(index + 1)}
          />
          <Button icon="next-button" label="To the end" why={atEnd} onClick={() => jumpTo(last)} />
          <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
            {SPEEDS.map((choice) => (
              <option key={choice} value={choice}>
                {choice}×
              </option>
            ))}
          </select>
        </div>
        <div class="replay-scrub">
          <input
            type="range"
            aria-label="Position"
            aria-valuetext={position}
            max={last}
            value={index}
            onInput={(event) => jumpTo(event.currentTarget.valueAsNumber)}
          />
          <b class="replay-position">{position}</b>
        </div>
      </div>
      {end.outlook && (
        <div class="panel replay-graph">
          <Graph {...{ frames, index }} onScrub={jumpTo} />
        </div>
      )}
      <MatchStanding {...{ state, screens }} isReplay />
      <Banks state={state} isReplay />
      {isCompact.value && (
        <p class="replay-step" aria-hidden="true">
          {inReadingOrder(`${latestOf(steps)} ${index === last && !state.outlook ? verdict : ""}`)}
        </p>
      )}
      <WatchedBoard
        {...{ state, screens, recent }}
        at={{ roomId, version: diff.version }}
        past={eventsOf(steps)}
        why="This is a replay."
      />
    </MatchLayout>
  );
}
