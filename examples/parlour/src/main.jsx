import { connect } from "duskhall/client";
import { createRoot } from "react-dom/client";
import { Home, SignIn } from "./home.jsx";
import { Table } from "./table.jsx";

async function page() {
  const user = await (await fetch("/me")).json();
  if (!user) return <SignIn next={new URLSearchParams(location.search).get("next") ?? location.pathname} />;
  const [, section, roomId] = location.pathname.split("/");
  if (section !== "table") return <Home user={user} />;

  // The site's own cookie says who this is.
  const client = await connect(`${location.origin}/play`);
  let joined = await client.joinRoom(roomId, "player");
  if (!joined.ok) joined = await client.joinRoom(roomId, "spectator");
  if (!joined.ok) throw new Error(joined.error.message);
  return <Table room={joined.room} />;
}

const shown = await page().catch(({ message }) => <p role="alert">{message}</p>);
createRoot(document.querySelector("main")).render(
  <>
    <h1>
      <a href="/">The Parlour</a>
    </h1>
    {shown}
  </>,
);
