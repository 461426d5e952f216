import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, ErrorBody, Tournament } from "#sdk/index.js";
import { announced, client, me } from "#client/common/session/session.js";
import { isTemporary } from "#client/common/session/fetched.js";

const LEAST_WAIT_MS = 1500;
/** A large class at one address must stay within its rate of requests. */
const WAIT_MS_AN_ENTRANT = 20;

/** Sends a command, shows a refusal, and has the page show the outcome at once. */
export type Act = (command: Promise<Answer>) => Promise<void>;

interface Followed {
  tournament?: Tournament;
  error?: ErrorBody;
}

/** A tournament with the boards of one round, or of a whole knockout. It is read again and again while it is on and the page is in view. */
export function useTournament(tournamentId: string, round: number | "latest"): Followed & { act: Act } {
  const [followed, setFollowed] = useState<Followed>({});
  const [changes, setChanges] = useState(0);
  const entrants = useRef(0);
  const isKnockout = useRef(false);
  const isKnown = me.value !== null;
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    async function read(isFirst = false): Promise<void> {
      const wanted = isKnockout.current ? undefined : round;
      const answer = isFirst || !document.hidden ? await client.tournaments.get(tournamentId, wanted) : null;
      if (!isWanted) return;
      if (answer?.ok && answer.tournament.format === "knockout" && wanted) {
        isKnockout.current = true;
        return read(true);
      }
      if (answer?.ok) {
        entrants.current = answer.tournament.entrants;
        setFollowed({ tournament: answer.tournament });
        if (answer.tournament.phase === "finished") return;
      } else if (answer) {
        if (!isTemporary(answer.error)) return setFollowed({ error: answer.error });
        setFollowed(({ tournament }) => ({ tournament, error: answer.error }));
      }
      timer = setTimeout(read, Math.max(LEAST_WAIT_MS, entrants.current * WAIT_MS_AN_ENTRANT));
    }
    // A closed club shows it only to those with a token.
    if (isKnown) void read(true);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [tournamentId, round, changes, isKnown]);

  async function act(command: Promise<Answer>): Promise<void> {
    await announced(command);
    setChanges((count) => count + 1);
  }
  return { ...followed, act };
}
