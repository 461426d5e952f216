import type { Request } from "express";
import type { Settings } from "#server/platform/settings.js";

/** By the first part of the path. They say nothing of a room, so a page costs the store nothing and gives nothing away. */
const TITLES = new Map([
  ["room", "Come and play"],
  ["replay", "Watch this match"],
  ["watch", "Live matches"],
  ["leaderboard", "Leaderboard"],
]);

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The page with the title and the picture that a chat app shows for a link to it. Those apps run no scripts. */
export function withLinkPreview(html: string, request: Request, { hallName, publicUrl, basePath }: Settings): string {
  const scheme = request.get("x-forwarded-proto") === "https" ? "https" : "http";
  const url = publicUrl ?? `${scheme}://${request.get("host")}${basePath}`;
  const subject = TITLES.get(request.path.split("/")[1] ?? "");
  const title = escaped(subject ? `${subject} · ${hallName}` : hallName);
  const tags = [
    `<title>${title}</title>`,
    `<meta property="og:title" content="${title}" />`,
    `<meta property="og:type" content="website" />`,
    `<meta property="og:image" content="${escaped(url)}/preview.jpg" />`,
    `<meta name="twitter:card" content="summary_large_image" />`,
  ];
  return html.replace(/<title>.*<\/title>/, () => tags.join(""));
}
