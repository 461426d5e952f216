import type { JSX } from "preact";
import { saveAsJson } from "#client/common/page/save-file.js";
import { fetchJson } from "#client/common/session/fetched.js";
import { announced, client } from "#client/common/session/session.js";
import { savedToken } from "#client/common/session/tokens.js";
import { Button } from "#client/design/index.js";

async function download(): Promise<void> {
  const answer = await announced(fetchJson("/api/me/data", client.token || savedToken()));
  if (answer.ok) saveAsJson("my-duskhall-data.json", answer.value);
}

export function DownloadData(): JSX.Element {
  return <Button onClick={download}>Download my data</Button>;
}
