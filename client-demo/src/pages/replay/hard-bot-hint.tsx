import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Panel } from "#client/design/index.js";
import type { Adviser, MatchProps, MatchState } from "#client/common/games/game-ui.js";

interface HintProps extends Pick<MatchProps, "state" | "at"> {
  start(): Adviser;
}

/** The answer for this state, or null while it thinks. Steps that go by meanwhile are skipped, not queued. */
function useSuggestions({ start, state, at }: HintProps): string[] | null {
  const [answer, setAnswer] = useState<{ state: MatchState; sentences: string[] }>();
  const [adviser] = useState(start);
  const isBusy = useRef(false);
  useEffect(() => () => adviser.stop?.(), []);
  useEffect(() => {
    if (isBusy.current || answer?.state === state) return;
    isBusy.current = true;
    void adviser.ask(state, at).then((sentences) => {
      isBusy.current = false;
      setAnswer({ state, sentences });
    });
  }, [state, answer]);
  return answer?.state === state ? answer.sentences : null;
}

function Suggestions(props: HintProps): JSX.Element {
  const sentences = useSuggestions(props) ?? ["Thinking…"];
  return (
    <>
      {sentences.length === 0 && <p class="muted">Nobody is to move.</p>}
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </>
  );
}

/** What the hard bot would play at the replay's step. Its code is fetched only when someone asks. */
export function HardBotHint(props: HintProps): JSX.Element {
  const [isAsked, setAsked] = useState(false);
  return (
    <Panel title="The hard bot" icon="vintage-robot" class="hard-bot">
      <Button onClick={() => setAsked(!isAsked)}>{isAsked ? "Stop asking" : "What would it play?"}</Button>
      <div role="status">{isAsked && <Suggestions {...props} />}</div>
    </Panel>
  );
}
