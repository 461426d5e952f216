import type { JSX, TargetedSubmitEvent } from "preact";
import type { BenchSetup } from "#shared/engine/protocol/workbench.js";
import { order } from "./bench.js";

function restart(event: TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const { players, seed, options } = event.currentTarget.elements as unknown as Record<
    keyof BenchSetup,
    HTMLInputElement
  >;
  try {
    const setup = {
      players: players.valueAsNumber,
      seed: seed.valueAsNumber,
      options: { ...JSON.parse(options.value || "{}") },
    };
    order({ type: "restart", setup });
  } catch (error) {
    options.setCustomValidity(`The options must be JSON. ${(error as Error).message}`);
    options.reportValidity();
  }
}

export function NewMatch({ setup }: { setup: BenchSetup }): JSX.Element {
  return (
    <form class="row" onSubmit={restart}>
      <label>
        Players <input name="players" type="number" min={1} max={64} defaultValue={setup.players} required />
      </label>
      <label>
        Seed <input name="seed" type="number" defaultValue={setup.seed} required />
      </label>
      <label>
        Options{" "}
        <input
          name="options"
          defaultValue={JSON.stringify(setup.options)}
          onInput={(event) => event.currentTarget.setCustomValidity("")}
        />
      </label>
      <button>New match</button>
    </form>
  );
}
