import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Tournament, TournamentStanding } from "#sdk/index.js";
import { Button } from "#client/design/index.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { client, me } from "#client/common/session/session.js";
import { NameField } from "#client/pages/players/name-field.js";
import { AskFirst } from "./ask-first.js";
import type { Act } from "./follow-tournament.js";

const LEAVING = {
  swiss: "You keep your points and are not paired again.",
  roundRobin: "You are not paired again. If you miss over half of your matches, your results are struck out.",
  knockout: "You are out for good.",
};

interface Props {
  tournament: Tournament;
  act: Act;
}

/** It stays once they have entered, so that no other button comes under a second tap. */
function EntryForm({ tournament: { tournamentId }, act, isIn }: Props & { isIn: boolean }): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? me.value?.name ?? "";
  async function enter(): ReturnType<typeof client.tournaments.join> {
    const renamed = name === me.value?.name ? null : await client.rename(name);
    return renamed?.ok === false ? renamed : client.tournaments.join(tournamentId);
  }
  function submit(event: Event): void {
    event.preventDefault();
    void act(enter());
  }
  return (
    <form class="link-field" onSubmit={submit}>
      <NameField name={name} onInput={setTyped} />
      <Button submit kind={isIn ? "plain" : "primary"}>
        {isIn && name === me.value?.name ? "Entered" : "Enter"}
      </Button>
    </form>
  );
}

function MakersButtons({ tournament, act }: Props): JSX.Element | null {
  const { tournamentId, phase, entrants, round, totalRounds } = tournament;
  const end = (): unknown => act(client.tournaments.end(tournamentId));
  if (phase === "lobby") {
    const why = entrants < 2 ? "A tournament needs at least 2 entrants." : null;
    return (
      <>
        <Button kind="primary" icon="play-button" why={why} onClick={() => act(client.tournaments.start(tournamentId))}>
          Start now
        </Button>
        <AskFirst action="Call it off" onYes={end}>
          The tournament ends before it has begun.
        </AskFirst>
      </>
    );
  }
  if (round >= totalRounds) return null;
  return (
    <AskFirst action="Make this round the last" onYes={end}>
      The matches of this round are played out, and the standings after them are final.
      {tournament.format === "knockout" && " Those who are still in then share first place."}
    </AskFirst>
  );
}

function statusOf(tournament: Tournament, own: TournamentStanding | undefined, mayEnter: boolean): string {
  const { phase, format, round, totalRounds, rounds } = tournament;
  const watch = "Press a board to watch its match.";
  if (own?.isKnockedOut) return `You are out. ${watch}`;
  if (own?.hasLeft !== false) {
    if (!mayEnter) return `${own ? "You are no longer in the tournament" : "It is too late to enter"}. ${watch}`;
    return phase === "lobby" ? "Enter under this name, or just watch." : "You can enter from the next round.";
  }
  if (phase === "lobby") return "You have entered. Keep this site open, and you are called to each match.";
  if (round >= totalRounds) return "You have finished.";
  if (own.isAway) return "You missed a match, and are not paired until you are back.";
  const board = rounds.at(-1)?.findLast(({ playerIds }) => playerIds.includes(own.playerId));
  const bye = format === "knockout" ? "You have a bye. " : "You have a bye, which is worth a point. ";
  return `${board?.ending === "bye" ? bye : ""}You are taken to your next match as soon as it is ready.`;
}

/** Entering again is how a new name gets into the list. A hidden tab may not know that the player has left, so it asks. */
async function updateListedName(tournamentId: string): Promise<void> {
  const answer = await client.tournaments.get(tournamentId, "latest");
  const own = answer.ok ? answer.tournament.standings.find(({ playerId }) => playerId === client.playerId) : undefined;
  if (own?.hasLeft === false) await client.tournaments.join(tournamentId);
}

/** Where this player stands, and what they can do: enter, go to their match, leave, and as its maker start or end it. */
export function Entry({ tournament, act }: Props): JSX.Element {
  const { tournamentId, phase, format, standings, round, totalRounds, makerId } = tournament;
  const own = standings.find(({ playerId }) => playerId === client.playerId);
  const isIn = own?.hasLeft === false;
  const isOpen = phase === "lobby" || format === "swiss" || (format === "roundRobin" && own !== undefined);
  const mayEnter = !isIn && round < totalRounds && isOpen;
  const match = myRooms.value.find((room) => room.tournamentId === tournamentId);
  const leave = (): unknown => act(client.tournaments.leave(tournamentId));
  useEffect(() => {
    if (isIn && own.name !== me.value?.name) void updateListedName(tournamentId);
  }, [me.value?.name]);
  return (
    <section class="panel tournament-entry" aria-label="Your part">
      {(mayEnter || phase === "lobby") && <EntryForm {...{ tournament, act, isIn }} />}
      <p role="status">{match ? "Your match is waiting for you." : statusOf(tournament, own, mayEnter)}</p>
      <div class="row">
        {match && (
          <a class="button primary" href={`/room/${match.roomId}`}>
            Go to your match
          </a>
        )}
        {own?.isAway && round < totalRounds && (
          <Button kind="primary" onClick={() => act(client.tournaments.join(tournamentId))}>
            I am back
          </Button>
        )}
        {makerId === client.playerId && <MakersButtons {...{ tournament, act }} />}
        {isIn && !own.isKnockedOut && (
          <AskFirst action="Leave" onYes={leave}>
            {phase === "lobby"
              ? "You can enter again until it starts."
              : `${LEAVING[format]} If you have a match, you lose it.`}
          </AskFirst>
        )}
      </div>
    </section>
  );
}
