import type { JSX } from "preact";
import type { RoomSummary } from "#sdk/index.js";
import type { AuditRow, Report } from "#shared/engine/protocol/admin.js";
import type { TournamentSummary } from "#shared/engine/protocol/tournaments.js";
import { Button } from "#client/design/index.js";
import { dayAndTime } from "#client/common/page/time.js";
import { change } from "./api.js";
import { DangerWithReason, Messages, PagedList, PlayerButton, RoomButton } from "./parts.js";

export function Reports(): JSX.Element {
  return (
    <PagedList<Report> title="Reports" path="/reports" field="reports">
      {({ id, at, by, about, reason, roomId, messages }) => (
        <div class="stack">
          <p>
            <PlayerButton {...about} />, reported by <PlayerButton {...by} /> on {dayAndTime(at)}: <bdi>{reason}</bdi>
          </p>
          <Messages messages={messages} />
          <div class="row">
            {roomId && <RoomButton roomId={roomId}>See the room</RoomButton>}
            <Button onClick={() => change("DELETE", `/reports/${id}`)}>Close the report</Button>
          </div>
        </div>
      )}
    </PagedList>
  );
}

export function PublicRooms(): JSX.Element {
  return (
    <PagedList<RoomSummary> title="Public rooms" path="/rooms" field="rooms">
      {({ roomId, game, phase, seats, paused }) => (
        <div class="row spread">
          <span>
            {game}, {paused ? "paused" : phase}:{" "}
            <bdi>{seats.map(({ name }) => name).join(", ") || "nobody is seated"}</bdi>
          </span>
          <RoomButton roomId={roomId}>Open</RoomButton>
        </div>
      )}
    </PagedList>
  );
}

export function Tournaments(): JSX.Element {
  return (
    <PagedList<TournamentSummary> title="Public tournaments" path="/tournaments" field="tournaments">
      {({ tournamentId, name, makerId }) => (
        <div class="row spread">
          <a href={`/tournament/${tournamentId}`}>
            <bdi>{name}</bdi>
          </a>
          <PlayerButton playerId={makerId} name="Its maker" />
          <DangerWithReason
            question="Remove this tournament? Its running matches are played out."
            onClick={(body) => change("POST", `/tournaments/${tournamentId}/close`, body)}
          >
            Remove
          </DangerWithReason>
        </div>
      )}
    </PagedList>
  );
}

export function Audit(): JSX.Element {
  return (
    <PagedList<AuditRow> title="Audit log" path="/audit" field="entries">
      {({ at, by, action, player, detail, isUnfinished }) => (
        <>
          <b>{action}</b> {player && <PlayerButton {...player} />} <bdi>{detail}</bdi>
          {isUnfinished && <span class="bad"> Begun, and not finished. It is safe to do it again.</span>}
          <p class="muted small">
            By <bdi>{by?.name ?? "the host"}</bdi> on {dayAndTime(at)}
          </p>
        </>
      )}
    </PagedList>
  );
}
