import type { JSX } from "preact";
import { encode } from "uqr";

/** Cameras need dark on light, and a margin of four squares. */
export function QrCode({ url }: { url: string }): JSX.Element {
  const { size, data } = encode(url, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the invitation">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" shape-rendering="crispEdges" />
    </svg>
  );
}
