import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { GameInfo, TournamentTerms } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { LONGEST_TOURNAMENT_NAME, MOST_SWISS_ROUNDS } from "#shared/engine/protocol/tournaments.js";
import { Button, CheckField, FormError, SelectField, TextField } from "#client/design/index.js";
import { type Clock, ClockFields } from "#client/common/games/clock-choices.js";
import { navigate } from "#client/common/page/router.js";
import { client } from "#client/common/session/session.js";
import { FORMATS } from "#client/common/tournaments/words.js";
import { MatchOptions, draftOptions } from "./match-options.js";

const STANDARD = -1;
const ROUNDS = Array.from({ length: MOST_SWISS_ROUNDS }, (_, at) => [at + 1, String(at + 1)] as const);
const BREAKS = [
  [0, "None"],
  [10, "10 seconds"],
  [30, "30 seconds"],
  ...[1, 2, 5, 10, 15, 30].map((minutes) => [60 * minutes, counted(minutes, "minute")] as const),
] as const;
const ABOUT = {
  swiss: "Each round, players with like scores meet. Nobody is knocked out, and latecomers can enter.",
  roundRobin: "Everyone plays everyone once, so there are about as many rounds as entrants.",
  knockout: "Whoever loses is out, and a draw is played again. It is seeded by rating, with byes for the top seeds.",
};
const AT_FIRST = {
  name: "",
  format: "swiss" as TournamentTerms["format"],
  rounds: STANDARD,
  clock: {} as Clock,
  time: "",
  breakSeconds: 0,
  isPublic: false,
};

export function NewTournament({ games, first }: { games: GameInfo[]; first: GameInfo }): JSX.Element {
  const [game, setGame] = useState(first);
  const [terms, setTerms] = useState(AT_FIRST);
  const [isSending, setSending] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const draft = useMemo(() => draftOptions(game), [game]);
  const { name, format, rounds, clock, time, breakSeconds, isPublic } = terms;
  const change = (changes: Partial<typeof terms>): void => setTerms({ ...terms, ...changes });

  /** Gives what is wrong, or null. */
  async function create(): Promise<string | null> {
    const startsAt = time === "" ? undefined : new Date(time).getTime();
    const wrongOption = await draft.form.settle();
    if (wrongOption) return wrongOption;
    const answer = await client.tournaments.create(game.id, {
      ...{ format, startsAt, breakSeconds },
      name: name.trim() || undefined,
      rounds: format === "swiss" && rounds !== STANDARD ? rounds : undefined,
      options: { ...draft.chosen.value, private: !isPublic, ...clock },
    });
    if (answer.ok) navigate(`/tournament/${answer.tournamentId}`);
    else if (answer.error.message.startsWith("startsAt")) return "Choose a start in the next 30 days, or none.";
    return answer.ok ? null : inPlayersWords(answer.error);
  }
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    setProblem(await create());
    setSending(false);
  }

  return (
    <form class="stack new-tournament" onSubmit={submit} onInput={() => setProblem(null)}>
      <TextField
        label="Name"
        value={name}
        maxLength={LONGEST_TOURNAMENT_NAME}
        onChange={(to) => change({ name: to })}
      />
      <div class="fields">
        <SelectField<string>
          label="Game"
          choices={games.map(({ id, title }) => [id, title] as const)}
          value={game.id}
          onChange={(id) => {
            setGame(games.find((one) => one.id === id) ?? first);
            change({ clock: {} });
          }}
        />
        <MatchOptions key={game.id} draft={draft} />
        <ClockFields game={game.id} clock={clock} isOptional onChange={(to) => change({ clock: to })} />
      </div>
      <div class="fields">
        <SelectField<TournamentTerms["format"]>
          label="Format"
          choices={(["swiss", "roundRobin", "knockout"] as const).map((id) => [id, FORMATS[id]] as const)}
          value={format}
          onChange={(to) => change({ format: to })}
        />
        {format === "swiss" && (
          <SelectField<number>
            label="Rounds"
            choices={[[STANDARD, "Automatic"], ...ROUNDS]}
            value={rounds}
            onChange={(to) => change({ rounds: to })}
          />
        )}
        <SelectField<number>
          label="Break between rounds"
          choices={BREAKS}
          value={breakSeconds}
          onChange={(to) => change({ breakSeconds: to })}
        />
        <p class="full muted small">{ABOUT[format]}</p>
        <label class="field full">
          <span>Start by itself at (optional)</span>
          <input type="datetime-local" value={time} onInput={(event) => change({ time: event.currentTarget.value })} />
        </label>
        <CheckField label="List it on the home page" value={isPublic} onChange={(to) => change({ isPublic: to })} />
      </div>
      <FormError message={problem} />
      <Button submit kind="primary" icon="trophy-cup">
        Make the tournament
      </Button>
    </form>
  );
}
