import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Dialog } from "#client/design/index.js";

interface AskFirstProps {
  /** What the button does, such as "Leave the tournament". */
  action: string;
  /** On the button, in place of the action. */
  short?: string;
  onYes(): unknown;
  /** What will come of it. */
  children: ComponentChildren;
}

/** A button for what cannot be undone. */
export function AskFirst({ action, short, onYes, children }: AskFirstProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  function agree(): void {
    setAsking(false);
    onYes();
  }
  return (
    <>
      <Button kind="quiet" label={short && action} onClick={() => setAsking(true)}>
        {short ?? action}
      </Button>
      {isAsking && (
        <Dialog title={`${action}?`} onClose={() => setAsking(false)}>
          <p>{children}</p>
          <div class="row">
            <Button kind="danger" onClick={agree}>
              Yes
            </Button>
            <Button onClick={() => setAsking(false)}>No</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
