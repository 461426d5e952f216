import "./workbench.css";
import { type JSX, render } from "preact";
import { order, status } from "./bench.js";
import { Frame } from "./frame.js";
import { Json } from "./json.js";
import { NewMatch } from "./new-match.js";
import { Timeline } from "./timeline.js";

function Workbench(): JSX.Element {
  const bench = status.value;
  if (!bench) return <main>Waiting for duskhall dev…</main>;
  const { title, isHeld, waitMs, error } = bench;
  document.title = `${title} · Workbench`;

  return (
    <>
      <header class="row">
        <h1>{title}</h1>
        <button onClick={() => order({ type: "hold", isHeld: !isHeld })}>
          {isHeld ? "Run the clock" : "Hold the clock"}
        </button>
        <button disabled={waitMs === null} onClick={() => order({ type: "skip" })}>
          Skip the wait{isHeld && waitMs !== null && ` (${(waitMs / 1000).toFixed(1)} s)`}
        </button>
        {bench.openSides.map((side) => (
          <button key={side} onClick={() => order({ type: "join", side })}>
            Add a {side}
          </button>
        ))}
        {bench.isExport && <button onClick={() => order({ type: "rerun" })}>Run under today's rules</button>}
        <button onClick={() => order({ type: "save" })}>Save as a test</button>
        <NewMatch setup={bench.setup} />
      </header>
      <main>
        <div class="inside">
          <div role="status">{bench.notice && <p class="notice">{bench.notice}</p>}</div>
          {error && (
            <pre class="error" role="alert" tabIndex={0}>
              <strong>{error.message}</strong>
              {`\n${error.stack}`}
            </pre>
          )}
          <Timeline bench={bench} />
          <h2>Secret state</h2>
          <Json label="Secret state" value={bench.secret} />
        </div>
        <div class="frames">
          {bench.frames.map((frame) => (
            <Frame key={frame.key} frame={frame} bots={bench.bots} />
          ))}
        </div>
      </main>
    </>
  );
}

render(<Workbench />, document.body);
