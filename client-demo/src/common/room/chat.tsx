import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ChatMessage, Room } from "#sdk/index.js";
import { LONGEST_CHAT_MESSAGE } from "#shared/engine/protocol/limits.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { Button, Panel, play, PlayerName } from "#client/design/index.js";
import { mutedPlayers } from "#client/design/preferences.js";
import { isRemoved } from "#client/common/lobby/news.js";
import { BlockOrReport } from "#client/common/moderation/block-or-report.js";
import { hall } from "#client/common/session/hall.js";
import { announced, client } from "#client/common/session/session.js";
import { useChatDraft } from "./chat-draft.js";
import { Feed } from "./feed.js";

const FRESH_MS = 5000;

function isMuted(playerId: string): boolean {
  return mutedPlayers.value.includes(playerId);
}

function toggleMute(playerId: string): void {
  const others = mutedPlayers.value.filter((id) => id !== playerId);
  mutedPlayers.value = isMuted(playerId) ? others : [...others, playerId];
}

/** Said of a private message, and of whoever has no seat, so that they cannot be taken for someone who has. */
function roleOf({ playerId, spectator, private: isPrivate }: ChatMessage, { state }: Room): string {
  if (isPrivate) return " (not to everyone)";
  if (spectator) return " (watching)";
  if (seatOf(state, playerId) !== null) return "";
  return playerId === state.hostId ? " (host)" : " (no seat)";
}

function ChatForm({ room }: { room: Room }): JSX.Element {
  const { text, setText, field } = useChatDraft(room.id);
  // What was begun in a whisper is not sent to everyone because the turn has changed meanwhile.
  const begunIn = useRef<number | undefined>(undefined);
  if (text === "") begunIn.current = undefined;
  else if (room.seatId !== null) begunIn.current ??= room.state.turn?.number;
  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (text.trim() === "") return;
    setText("");
    const answer = await announced(room.chat(text, { turnNumber: begunIn.current }));
    if (!answer.ok) setText((typedSince) => typedSince || text);
  }
  return (
    <form class="link-field" onSubmit={send}>
      <input
        ref={field}
        aria-label="Message"
        placeholder="Say something"
        autocomplete="off"
        maxLength={LONGEST_CHAT_MESSAGE}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button submit>Send</Button>
    </form>
  );
}

export function Chat({ room }: { room: Room }): JSX.Element | null {
  useEffect(() => {
    return room.on("chat", (messages) => {
      // A sound would tell the people nearby who hears a private message.
      const news = messages.filter((message) => !message.private && client.serverNow() - message.at < FRESH_MS);
      if (news.some(({ playerId }) => playerId !== client.playerId && !isMuted(playerId))) play("chat");
    });
  }, [room]);

  if (!hall.value.hasChat) return null;
  const speakers = new Map(room.messages.map((message) => [message.playerId, message]));
  speakers.delete(client.playerId);
  const watching = room.presence?.spectators ?? 0;
  const isApart = room.seatId === null && room.state.phase === "playing" && !isRemoved(room);
  return (
    <Panel title="Chat" icon="chat-bubble" aside={watching > 0 && <span class="muted small">{watching} watching</span>}>
      <Feed label="Chat" class="chat">
        {room.messages
          .filter(({ playerId }) => !isMuted(playerId))
          .map((message) => (
            <p key={message.id}>
              <PlayerName class="chat-name" of={message} />
              <span class="muted">{roleOf(message, room)}</span>: <bdi>{message.text}</bdi>
            </p>
          ))}
      </Feed>
      {speakers.size > 0 && (
        <div class="row chat-mutes">
          {Array.from(speakers, ([playerId, speaker]) => (
            <Button key={playerId} kind="quiet" icon="speaker-off" onClick={() => toggleMute(playerId)}>
              {isMuted(playerId) ? "Unmute" : "Mute"} <PlayerName of={speaker} />
            </Button>
          ))}
        </div>
      )}
      {isRemoved(room) ? (
        <p class="muted small">The host removed you, so you cannot chat here.</p>
      ) : (
        <ChatForm room={room} />
      )}
      {isApart && <p class="muted small">Players see what spectators say only after the match.</p>}
      <BlockOrReport room={room} people={room.messages} />
    </Panel>
  );
}
