import "./account.css";
import type { JSX } from "preact";
import { useAccount } from "#client/common/account/use-account.js";
import { DataPanel } from "./data-panel.js";
import { DevicesPanel } from "./devices-panel.js";
import { PasswordPanel } from "./password-panel.js";

export { SignIn } from "./sign-in.js";

export function AccountPanels(): JSX.Element {
  const [account, refresh] = useAccount();
  if (!account) return <></>;
  return (
    <>
      <PasswordPanel account={account} refresh={refresh} />
      <DevicesPanel account={account} refresh={refresh} />
      <DataPanel hasPassword={account.username !== null} />
    </>
  );
}
