import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { Button, notify } from "#client/design/index.js";
import { cardOf } from "#client/common/games/registry.js";
import { WithScreens } from "#client/common/games/with-screens.js";
import { MessageScreen } from "#client/common/page/message-screen.js";
import { navigate } from "#client/common/page/router.js";
import { Replay } from "#client/pages/replay/replay.js";
import { type OpenedReplay, readReplayFile } from "./read-replay.js";

/** A file can hold anything, so a step that cannot be drawn must not take the page with it. */
function UntilItFails({ onFail, children }: { onFail(): void; children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary(onFail);
  return <>{error ? null : children}</>;
}

/** Takes a file that is dropped anywhere on the page. */
function useDroppedFile(open: (file: File | undefined) => void): void {
  useEffect(() => {
    const done = new AbortController();
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    };
    addEventListener("dragover", (event) => event.preventDefault(), { signal: done.signal });
    addEventListener("drop", drop, { signal: done.signal });
    return () => done.abort();
  });
}

/** `/replay`: plays a replay from a file, which never leaves the browser. */
export function ReplayFilePage(): JSX.Element {
  const [shown, setShown] = useState<OpenedReplay & { name: string; key: number }>();
  const [problem, setProblem] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useDroppedFile(open);

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const read = await readReplayFile(file);
    const refuse = shown ? notify : setProblem;
    if (!read.ok) return refuse(read.message);
    const { game } = read.recording.state;
    if (!cardOf(game)) return refuse(`${file.name} is a match of “${game}”, which this server does not host.`);
    // The address may still name a step of the last file.
    navigate("/replay", { replace: true });
    setShown({ recording: read.recording, frames: read.frames, name: file.name, key: (shown?.key ?? 0) + 1 });
  }
  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    void open(currentTarget.files?.[0]);
    // So that choosing the same file again, after the arena has rewritten it, is a change too.
    currentTarget.value = "";
  }
  function giveUp(): void {
    setProblem(`${shown?.name} is damaged, or is from another version of the game: it cannot be drawn.`);
    setShown(undefined);
  }

  const chooser = (
    <Button kind={shown ? "quiet" : "primary"} icon="scroll-quill" onClick={() => input.current?.click()}>
      {shown ? "Another file" : "Choose a file"}
    </Button>
  );
  return (
    <>
      <input ref={input} type="file" accept=".json,application/json" hidden onChange={chosen} />
      {shown ? (
        <UntilItFails key={shown.key} onFail={giveUp}>
          <WithScreens game={shown.recording.state.game}>
            {(game) => (
              <Replay roomId="file" game={game} recording={shown.recording} frames={shown.frames} fileTools={chooser} />
            )}
          </WithScreens>
        </UntilItFails>
      ) : (
        <MessageScreen
          icon="scroll-quill"
          title="Play a replay from a file"
          actions={
            <div class="stack">
              <div>{chooser}</div>
              <p class="bad" role="alert" style={{ overflowWrap: "anywhere" }}>
                {problem}
              </p>
            </div>
          }
        >
          Choose or drop a replay that you downloaded, or one that <code>duskhall arena --replays</code> saved. It is
          not uploaded.
        </MessageScreen>
      )}
    </>
  );
}
