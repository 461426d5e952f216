import "./app.css";
import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import type { GameInfo } from "#sdk/index.js";
import { Icon } from "#client/design/index.js";
import { Notices } from "#client/design/notices.js";
import { cardsWithPage, knowsGames, learnGames } from "#client/common/games/registry.js";
import { Calls } from "#client/common/calls/calls.js";
import { challengeCalls } from "#client/common/matchmaking/challenge-calls.js";
import { searchCalls } from "#client/common/matchmaking/search-calls.js";
import { noteCalls } from "#client/common/moderation/note-calls.js";
import { roundCalls } from "#client/common/tournaments/round-calls.js";
import { Home } from "#client/pages/home/home.js";
import { SoloStart } from "#client/pages/home/solo-start.js";
import { Identity } from "#client/pages/players/identity.js";
import { Leaderboard } from "#client/pages/players/leaderboard.js";
import { Profile } from "#client/pages/players/profile.js";
import { ReplayPage } from "#client/pages/replay/replay-page.js";
import { RoomPage } from "#client/pages/room/room-page.js";
import { lazily } from "#client/common/page/lazily.js";
import { HallNotice } from "#client/common/moderation/hall-notice.js";
import { useFetched } from "#client/common/session/fetched.js";
import { connectError, connection, isKeptOut } from "#client/common/session/session.js";
import { Footer, Header } from "./header.js";
import { MessageScreen, PageFailed, UnknownPlayer, Waiting } from "#client/common/page/message-screen.js";
import { address } from "#client/common/page/router.js";
import { useLasting } from "#client/common/page/time.js";
import { useTitle } from "#client/common/page/title.js";
import { WithScreens } from "#client/common/games/with-screens.js";
import { BASE_PATH, HALL_URL } from "#client/design/base-path.js";

const AdminPage = lazily(async () => (await import("#client/pages/admin/admin-page.js")).AdminPage, <Waiting />);
const DailyPage = lazily(async () => (await import("#client/pages/daily/daily-page.js")).DailyPage, <Waiting />);
const KeptOut = lazily(async () => (await import("#client/common/moderation/kept-out.js")).KeptOut);
const ReplayFilePage = lazily(
  async () => (await import("#client/pages/replay-file/replay-file-page.js")).ReplayFilePage,
  <Waiting />,
);
const WatchPage = lazily(async () => (await import("#client/pages/watch/watch-page.js")).WatchPage, <Waiting />);
const TournamentsPage = lazily(
  async () => (await import("#client/pages/tournament/tournaments-page.js")).TournamentsPage,
  <Waiting />,
);
const TournamentPage = lazily(
  async () => (await import("#client/pages/tournament/tournament-page.js")).TournamentPage,
  <Waiting />,
);

function GamePage({ game, title }: { game: string; title: string }): JSX.Element {
  useTitle(title);
  return <WithScreens game={game}>{({ screens: { Page } }) => <>{Page && <Page />}</>}</WithScreens>;
}

/** Every page depends on which games the server hosts. */
function LearningGames(): JSX.Element {
  const { value, error } = useFetched<{ games: GameInfo[] }>("/api/games");
  useLayoutEffect(() => value && learnGames(value.games), [value]);
  return <Waiting error={error} />;
}

/** Only the site around the hall can sign its users in. */
function NotSignedIn({ message }: { message: string }): JSX.Element {
  const toSite = BASE_PATH && (
    <a class="button primary" href={new URL(HALL_URL).origin}>
      Go to the site
    </a>
  );
  return (
    <MessageScreen icon="wooden-door" title="Sign in first" actions={toSite || undefined}>
      {message}
    </MessageScreen>
  );
}

function pageAt(path: string): JSX.Element {
  const [, section, id] = path.split("/");
  if (connectError.value?.code === "BAD_TOKEN" && section !== "identity" && section !== "admin")
    return <UnknownPlayer />;
  if (!knowsGames()) return <LearningGames />;
  const refusal = section === "identity" ? null : connectError.value;
  if (section === "admin") return <AdminPage />;
  if (isKeptOut(refusal)) return <KeptOut error={refusal} />;
  if (connectError.value?.code === "BAD_LOGIN") return <NotSignedIn message={connectError.value.message} />;
  if (!section) return <Home />;
  if (section === "leaderboard") return <Leaderboard />;
  if (section === "watch") return <WatchPage isFeaturedOnly={id === "featured"} />;
  if (section === "tournaments") return <TournamentsPage />;
  if (id && section === "tournament") return <TournamentPage tournamentId={id} />;
  if (section === "identity") return <Identity />;
  if (id && section === "daily") return <DailyPage game={id} />;
  if (id && section === "play") return <SoloStart game={id} />;
  if (id && section === "room") return <RoomPage roomId={id} />;
  if (section === "replay") return id ? <ReplayPage roomId={id} /> : <ReplayFilePage />;
  if (id && section === "player") return <Profile playerId={decodeURIComponent(id)} />;
  const owners = cardsWithPage(`/${section}`);
  const owner = owners.find((card) => card.id === address.value.searchParams.get("game")) ?? owners[0];
  if (owner?.page) return <GamePage key={owner.id} game={owner.id} title={owner.page.title} />;
  return (
    <MessageScreen icon="wooden-door" title="No such page">
      There is nothing behind this door.
    </MessageScreen>
  );
}

function Page({ path }: { path: string }): JSX.Element {
  const [error] = useErrorBoundary((cause) => console.error(cause));
  return error ? <PageFailed /> : pageAt(path);
}

function ConnectionBanner(): JSX.Element {
  const status = connection.value;
  const lost = useLasting(status === "reconnecting" || (status === "connecting" && connectError.value !== null), 700);
  const reason = connectError.value?.code === "RATE_LIMITED" ? connectError.value.message : null;
  return (
    <div class="connection" role="status">
      {lost && (
        <p>
          <Icon name="unplugged" /> {reason ?? (status === "reconnecting" ? "Reconnecting…" : "Trying to connect…")}
          {status === "reconnecting" && " Your seat and your moves are safe."}
        </p>
      )}
    </div>
  );
}

/** The most urgent kinds come first. */
function AllCalls(): JSX.Element {
  return <Calls calls={[...roundCalls(), ...searchCalls(), ...noteCalls(), ...challengeCalls()]} />;
}

export function App(): JSX.Element {
  const path = address.value.pathname;
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useLayoutEffect(() => {
    if (shownPath.current !== path) main.current?.focus({ preventScroll: true });
    shownPath.current = path;
  }, [path]);
  return (
    <>
      <ConnectionBanner />
      <Header />
      <AllCalls />
      <main ref={main} tabIndex={-1}>
        <HallNotice />
        <Page key={path} path={path} />
      </main>
      <Footer />
      <Notices />
    </>
  );
}
