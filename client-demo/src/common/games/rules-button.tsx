import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Dialog, Empty, Loading } from "#client/design/index.js";
import type { GameCard } from "./game-ui.js";
import { screensOf } from "./registry.js";

function Rules({ card }: { card: GameCard }): JSX.Element {
  const screens = screensOf(card);
  if (screens === "loading") return <Loading />;
  if (screens === "failed")
    return <Empty icon="spider-web">The rules did not load. Reload the page to try again.</Empty>;
  return <screens.Rules />;
}

export function RulesButton({ card }: { card: GameCard }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" icon="scroll-unfurled" label={`Rules: ${card.title}`} onClick={() => setOpen(true)}>
        Rules
      </Button>
      {open && (
        <Dialog title={`${card.title}: the rules`} wide onClose={() => setOpen(false)}>
          <Rules card={card} />
        </Dialog>
      )}
    </>
  );
}
