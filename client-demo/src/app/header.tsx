import type { JSX } from "preact";
import { Icon, SoundButton } from "#client/design/index.js";
import { gameCards } from "#client/common/games/registry.js";
import { WaitingMark } from "#client/common/my-rooms/waiting-mark.js";
import { hall } from "#client/common/session/hall.js";
import { me } from "#client/common/session/session.js";
import { address } from "#client/common/page/router.js";

export function Header(): JSX.Element {
  const pages = [
    { path: "/watch", title: "Watch", icon: "all-seeing-eye" },
    ...new Set(gameCards().flatMap((card) => card.page ?? [])),
    ...(gameCards().some(({ rated }) => rated)
      ? [{ path: "/leaderboard", title: "Leaderboard", icon: "laurels-trophy" }]
      : []),
    { path: "/identity", title: me.value?.name ?? "You", icon: "cowled" },
  ];
  return (
    <header class="site-header">
      <a class="brand" href="/">
        <Icon name="candle-light" /> {hall.value.name} <WaitingMark />
      </a>
      <nav aria-label="Site">
        {pages.map(({ path, title, icon }) => (
          <a
            key={path}
            class="button quiet"
            href={path}
            aria-current={address.value.pathname === path ? "page" : undefined}
          >
            <Icon name={icon} />
            <span class="nav-title">{title}</span>
          </a>
        ))}
        <SoundButton />
      </nav>
    </header>
  );
}

export function Footer(): JSX.Element {
  return (
    <footer class="site-footer muted small">
      Icons by Lorc, Delapouite and others of <a href="https://game-icons.net/about.html#authors">game-icons.net</a>,
      under <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>. The Cinzel typeface is by the Cinzel
      Project Authors, under the <a href="https://openfontlicense.org">Open Font License</a>.
    </footer>
  );
}
