import type { JSX } from "preact";
import { Button, Dialog, copyText } from "#client/design/index.js";

/** Shows a recovery code, the only time that it can be seen. */
export function RecoveryCode({ code, onClose }: { code: string; onClose(): void }): JSX.Element {
  return (
    <Dialog title="Your recovery code" onClose={onClose}>
      <p>If you forget your password, this code gets you back in. Write it down now: it is not shown again.</p>
      <code class="recovery-code">{code}</code>
      <div class="row">
        <Button onClick={() => copyText(code, "Your recovery code")}>Copy</Button>
        <Button kind="primary" onClick={onClose}>
          I have saved it
        </Button>
      </div>
    </Dialog>
  );
}
