import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Answer, type ConnectError, connect } from "#sdk/index.js";
import { Button, Panel } from "#client/design/index.js";
import { afterSigningIn } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { me } from "#client/common/session/session.js";
import { becomePlayer } from "#client/common/session/tokens.js";
import { deviceName } from "./device-name.js";
import { Field, type Filled, Form } from "./form.js";
import { RecoveryCode } from "./recovery-code.js";
import { HALL_URL } from "#client/design/base-path.js";

/** `/identity/sign-in`, with a password or with a recovery code. */
export function SignIn(): JSX.Element {
  const [hasForgotten, setForgotten] = useState(false);
  const [recovered, setRecovered] = useState<{ token: string; code: string } | null>(null);
  useTitle("Sign in");

  async function signIn({ username, recoveryCode, ...filled }: Filled): Promise<Answer> {
    const password = hasForgotten ? filled.newPassword : filled.password;
    try {
      const member = await connect(HALL_URL, {
        login: { username, password, recoveryCode, device: deviceName() },
      });
      // A code works once.
      const next = hasForgotten ? await member.account.newRecoveryCode(password) : null;
      member.close();
      if (next?.ok) setRecovered({ token: member.token, code: next.recoveryCode });
      else becomePlayer(member.token, afterSigningIn());
      return { ok: true };
    } catch (error) {
      return { ok: false, error: error as ConnectError };
    }
  }

  return (
    <div class="narrow-page stack">
      <h1>Sign in</h1>
      <Panel title={hasForgotten ? "With your recovery code" : "With your password"} icon="skeleton-key">
        <Form verb="Sign in" onSubmit={signIn}>
          <Field name="username" label="Username" />
          {hasForgotten && <Field name="recoveryCode" label="Recovery code" />}
          {hasForgotten ? (
            <Field key="new" name="newPassword" label="New password" />
          ) : (
            <Field key="known" name="password" label="Password" />
          )}
        </Form>
        <Button kind="quiet" onClick={() => setForgotten(!hasForgotten)}>
          {hasForgotten ? "Use my password" : "I have forgotten my password"}
        </Button>
        {hasForgotten && (
          <p class="muted small">If the code is lost too, whoever runs this server can give you a new one.</p>
        )}
      </Panel>
      {me.value && (
        <p class="muted">
          This browser will forget <bdi>{me.value.name}</bdi>. To keep that player too,{" "}
          <a href="/identity">register or save their link</a> first.
        </p>
      )}
      {recovered && (
        <RecoveryCode code={recovered.code} onClose={() => becomePlayer(recovered.token, afterSigningIn())} />
      )}
    </div>
  );
}
