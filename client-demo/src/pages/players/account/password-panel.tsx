import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AccountInfo, Answer } from "#sdk/index.js";
import { Button, Dialog, Panel, notify } from "#client/design/index.js";
import { client, me } from "#client/common/session/session.js";
import { deviceName } from "./device-name.js";
import { Field, type Filled, Form } from "./form.js";
import { RecoveryCode } from "./recovery-code.js";

export interface AccountProps {
  account: AccountInfo;
  refresh(): Promise<void>;
}

/** Where a guest registers, and a registered player changes their password or their recovery code. */
export function PasswordPanel({ account, refresh }: AccountProps): JSX.Element {
  const [dialog, setDialog] = useState<"password" | "code" | null>(null);
  const [code, setCode] = useState<string | null>(null);
  const close = (): void => setDialog(null);

  async function showCode(pending: Promise<Answer<{ recoveryCode: string }>>): Promise<Answer> {
    const answer = await pending;
    if (!answer.ok) return answer;
    close();
    setCode(answer.recoveryCode);
    void refresh();
    return answer;
  }

  async function changePassword({ password, newPassword }: Filled): Promise<Answer> {
    const changed = await client.account.changePassword(password, newPassword);
    if (!changed.ok) return changed;
    // Whoever opened this browser's secret link shares its token.
    const replaced = await client.account.replaceToken(deviceName());
    await refresh();
    close();
    notify(`Your password is changed. ${replaced.ok ? "Every other device is signed out." : replaced.error.message}`);
    return changed;
  }

  return (
    <Panel title={account.username === null ? "Keep your player" : "Account"} icon="checked-shield">
      {account.username === null ? (
        <>
          <p class="muted">
            A browser can forget you. With a username and a password, your name, ratings and matches are yours on any
            device. No e-mail is needed. Have an account already? <a href="/identity/sign-in">Sign&nbsp;in</a>.
          </p>
          <Form
            verb="Register"
            onSubmit={({ username, newPassword }) => showCode(client.account.register(username, newPassword))}
          >
            <Field name="username" label="Username" initial={me.value?.name} />
            <Field name="newPassword" label="Password" />
          </Form>
        </>
      ) : (
        <>
          <p class="muted">
            You sign in as <bdi>{account.username}</bdi>. Nobody else can have that name, and it is marked whenever you
            go by it. {!account.hasRecoveryCode && <b>You have no recovery code. Make one now.</b>}
          </p>
          <div class="row">
            <Button onClick={() => setDialog("password")}>Change password</Button>
            <Button onClick={() => setDialog("code")}>New recovery code</Button>
          </div>
        </>
      )}
      {dialog === "password" && (
        <Dialog title="Change password" onClose={close}>
          <Form verb="Change it" onSubmit={changePassword}>
            <p class="muted">This signs out every other device, and ends your secret link.</p>
            <Field name="password" label="Current password" />
            <Field name="newPassword" label="New password" />
          </Form>
        </Dialog>
      )}
      {dialog === "code" && (
        <Dialog title="New recovery code" onClose={close}>
          <Form verb="Make a new code" onSubmit={({ password }) => showCode(client.account.newRecoveryCode(password))}>
            <p class="muted">Your old code will stop working.</p>
            <Field name="password" label="Current password" />
          </Form>
        </Dialog>
      )}
      {code && <RecoveryCode code={code} onClose={() => setCode(null)} />}
    </Panel>
  );
}
