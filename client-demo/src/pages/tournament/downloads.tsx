import type { JSX } from "preact";
import type { Tournament } from "#sdk/index.js";
import { Button, copyText, notify } from "#client/design/index.js";
import { saveFile } from "#client/common/page/save-file.js";
import { client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { fetchPath } from "#client/common/session/fetched.js";

/** A plain link would not do in a closed club, which asks for the token. */
async function download({ tournamentId, name }: Tournament, file: string): Promise<void> {
  const response = await fetchPath(`/api/tournaments/${tournamentId}/${file}`, client.token).catch(() => null);
  if (response?.ok) saveFile(`${name} ${file}`, await response.blob());
  else if (response?.status === 429)
    notify("Too many downloads from your address. Try again in a minute.", { isRefusal: true });
  else notify("The file could not be fetched. Try again.", { isRefusal: true });
}

export function Downloads({ tournament }: { tournament: Tournament }): JSX.Element {
  const link = shareUrl(`/tournament/${tournament.tournamentId}`);
  return (
    <div class="row">
      <Button icon="cloud-download" onClick={() => download(tournament, "standings.csv")}>
        Standings as CSV
      </Button>
      <Button icon="cloud-download" onClick={() => download(tournament, "matches.csv")}>
        Matches as CSV
      </Button>
      <Button icon="linked-rings" onClick={() => copyText(link, "Link to the tournament")}>
        Copy link
      </Button>
    </div>
  );
}
