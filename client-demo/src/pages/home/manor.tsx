import type { JSX } from "preact";

const HOUSE =
  "M330 250v-78l-8 0 30-62 30 62h-6v8h22v-26h-8l26-34h22v-22h12v22h28v-8h-8l34-46 34 46h-8v14h22V84h-9l23-30V28l2-18 2 18v26" +
  "l23 30h-7v42h28v-16h-9l36-70v-14h3v14l36 70h-9v30h24v-20h12v20h28l28 32h-8v14h20v-20h-7l27-52 27 52h-7v84z";
const HILL = "M0 262c130-6 210-26 330-26h500c150 0 230 22 370 26v18H0z";
const TREE =
  "M0 0c4-26 0-48 6-78M4-40c-14-10-24-14-30-36M-14-53l-20-2M5-58c12-8 24-10 32-30M23-70l18 2M6-78l-9-18M6-78l10-22";
/** Each window's place, and whether a candle burns in it. */
const WINDOWS = [
  [347, 186, 1],
  [412, 166, 0],
  [412, 200, 1],
  [444, 166, 1],
  [444, 200, 0],
  [499, 122, 1],
  [484, 166, 0],
  [514, 166, 1],
  [484, 200, 1],
  [514, 200, 0],
  [563, 94, 1],
  [563, 150, 0],
  [644, 118, 1],
  [614, 166, 1],
  [644, 166, 0],
  [614, 200, 0],
  [644, 200, 1],
  [700, 176, 1],
  [730, 176, 0],
  [700, 206, 0],
  [730, 206, 1],
  [795, 182, 1],
] as const;

/** The hall against the moon. */
export function Manor(): JSX.Element {
  return (
    <svg class="manor" viewBox="-30 -20 1200 300" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      <defs>
        <radialGradient id="dusk" cx="0.5" cy="0.92" r="0.5" gradientTransform="matrix(1 0 0 1.9 0 -0.83)">
          <stop offset="0" stop-color="#e0803c" />
          <stop offset="0.35" stop-color="#8a3550" stop-opacity="0.8" />
          <stop offset="0.7" stop-color="#3a2258" stop-opacity="0.5" />
          <stop offset="1" stop-color="#3a2258" stop-opacity="0" />
        </radialGradient>
      </defs>
      <rect x="-30" y="-20" width="1200" height="290" fill="url(#dusk)" />
      <circle class="moon" cx="716" cy="72" r="38" />
      <path class="bats" d="M700 62q6-6 10 1q4-7 11-4M728 84q4-4 7 1q3-5 8-2M452 58q5-5 8 1q3-6 9-3" />
      <path d={HOUSE} />
      <path d={HILL} />
      <path class="tree" d={TREE} transform="translate(262 244)" />
      <path class="tree" d={TREE} transform="translate(896 244) scale(-1.15 1.15)" />
      {WINDOWS.map(([x, y, lit], index) => (
        <path
          key={index}
          class={lit ? "window lit" : "window"}
          d={`M${x} ${y + 19}v-14a5 5 0 0 1 10 0v14z`}
          style={{ animationDelay: `${-index * 0.7}s` }}
        />
      ))}
      <path class="window lit" d="M557 236v-27a11 13 0 0 1 22 0v27z" />
    </svg>
  );
}
