import type { JSX } from "preact";
import { useAccount } from "./use-account.js";

/** Offers an account to a guest who has something to lose. */
export function KeepOffer({ what }: { what: string }): JSX.Element | null {
  const [account] = useAccount();
  if (account?.username !== null) return null;
  return (
    <p class="keep-offer muted small">
      Only this browser knows you. <a href="/identity">Choose a password</a> to keep {what}.
    </p>
  );
}
