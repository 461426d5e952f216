import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "#sdk/index.js";
import { Button, Dialog, Panel } from "#client/design/index.js";
import { DownloadData } from "#client/common/account/download-data.js";
import { client } from "#client/common/session/session.js";
import { forgetPlayer } from "#client/common/session/tokens.js";
import { Field, type Filled, Form } from "./form.js";

async function erase({ password }: Filled): Promise<Answer> {
  const answer = await client.account.delete(password);
  if (answer.ok) await forgetPlayer();
  return answer;
}

export function DataPanel({ hasPassword }: { hasPassword: boolean }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <Panel title="Your data" icon="scroll-quill">
      <div class="row">
        <DownloadData />
        <Button kind="danger" onClick={() => setAsking(true)}>
          Delete my player
        </Button>
      </div>
      {isAsking && (
        <Dialog title="Delete your player?" onClose={() => setAsking(false)}>
          <Form verb="Delete for good" isDangerous onSubmit={erase}>
            <p>
              Your name, ratings, history and all that you have saved will go, and you resign any match that you are
              playing. This cannot be undone.
            </p>
            {hasPassword && <Field name="password" label="Current password" />}
          </Form>
        </Dialog>
      )}
    </Panel>
  );
}
