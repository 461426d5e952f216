import type { JSX } from "preact";
import { Icon } from "./icon.js";

interface MeterProps {
  label: string;
  value: number;
  max: number;
  tone?: "health" | "mana" | "gold";
  icon?: string;
  /** Only the bar, with no figures. */
  slim?: boolean;
}

/** A bar with its figures. What was just lost fades behind it. */
export function Meter({ label, value, max, tone = "health", icon, slim }: MeterProps): JSX.Element {
  const width = `${Math.max(0, Math.min(1, value / (max || 1))) * 100}%`;
  return (
    <span class={`meter tone-${tone} ${slim ? "slim" : ""}`} role="img" aria-label={`${label}: ${value} of ${max}`}>
      {icon && <Icon name={icon} />}
      <span class="meter-track">
        <span class="meter-lost" style={{ width }} />
        <span class="meter-fill" style={{ width }} />
      </span>
      {!slim && <span class="meter-figure">{value.toLocaleString("en")}</span>}
    </span>
  );
}
