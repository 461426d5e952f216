import type { JSX } from "preact";
import { Button } from "./button.js";
import { icon } from "./icon.js";
import { soundOn } from "./preferences.js";

/** Turns the sound on and off. With no caption it is only an icon. */
export function SoundButton({ caption }: { caption?: string }): JSX.Element {
  return (
    <Button
      kind="quiet"
      icon={soundOn.value ? icon("sound-on") : icon("sound-off")}
      label={soundOn.value ? "Mute the sound" : "Turn the sound on"}
      onClick={() => (soundOn.value = !soundOn.value)}
    >
      {caption}
    </Button>
  );
}
