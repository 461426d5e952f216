import { useState } from "react";

export function SignIn({ next }) {
  return (
    <form method="post" action="/sign-in">
      <input type="hidden" name="next" value={next} />
      <label>
        Your name <input name="name" required pattern=".*\S.*" maxLength={24} />
      </label>
      <button>Come in</button>
    </form>
  );
}

export function Home({ user }) {
  const [key] = useState(Math.random);
  return (
    <>
      <p>
        Welcome, <bdi>{user.name}</bdi>. Four in a line win.
      </p>
      <form method="post" action="/tables">
        <input type="hidden" name="key" value={key} />
        <label>
          Time for a move{" "}
          <select name="turnSeconds">
            <option value="60">A minute</option>
            <option value="86400">A day</option>
          </select>
        </label>
        <button>Open a table</button>
      </form>
      <nav>
        <a href="/play/">Your games</a>
        <a href="/play/tournaments">Tournaments</a>
      </nav>
    </>
  );
}
