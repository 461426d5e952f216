// What a tournament's page shows before the start.
import type { JSX } from "preact";
import type { Tournament } from "#sdk/index.js";
import { Empty, LinkField, Panel, PlayerName } from "#client/design/index.js";
import { Countdown } from "#client/common/page/countdown.js";
import { client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { QrCode } from "#client/pages/lobby/qr-code.js";
import { dayAndTime } from "#client/common/page/time.js";
import type { Act } from "./follow-tournament.js";
import { InTurn } from "./in-turn.js";
import { RemoveEntrant } from "./remove-entrant.js";

export function Invitation({
  tournament: { tournamentId, startsAt, options },
}: {
  tournament: Tournament;
}): JSX.Element {
  const url = shareUrl(`/tournament/${tournamentId}`);
  return (
    <Panel
      title="Invite"
      icon="envelope"
      aside={<span class="tag muted">{options.private ? "Private" : "Public"}</span>}
    >
      {startsAt === null ? (
        <p>It starts when its maker says so.</p>
      ) : (
        <p>
          It starts in <Countdown deadline={startsAt} />, on {dayAndTime(startsAt)}.
        </p>
      )}
      <QrCode url={url} />
      <LinkField label="Link to the tournament" url={url} />
      <p class="muted small">
        A program enters with <code>duskhall bot FILE LINK</code>.
      </p>
    </Panel>
  );
}

/** For latecomers and onlookers, once a projector no longer shows the invitation. */
export function SmallInvitation({ tournament: { tournamentId } }: { tournament: Tournament }): JSX.Element {
  const url = shareUrl(`/tournament/${tournamentId}`);
  return (
    <div class="small-invitation">
      <p class="small">{url}</p>
      <QrCode url={url} />
    </div>
  );
}

export function Entrants({ tournament, act }: { tournament: Tournament; act: Act }): JSX.Element {
  const { standings } = tournament;
  return (
    <Panel title="Entrants" icon="cowled" aside={<span class="tag">{standings.length}</span>}>
      {standings.length === 0 && <Empty icon="spider-web">Nobody has entered yet.</Empty>}
      <InTurn label="All entrants">
        <ul class="entrants">
          {standings.map((row) => (
            <li key={row.playerId} class={row.playerId === client.playerId ? "own" : ""}>
              <p>
                <PlayerName of={row} /> {row.playerId === client.playerId && <span class="tag">You</span>}
              </p>
              <RemoveEntrant {...{ tournament, row, act }} />
            </li>
          ))}
        </ul>
      </InTurn>
    </Panel>
  );
}
