import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Draft {
  text: string;
  setText(text: string | ((now: string) => string)): void;
  field: RefObject<HTMLInputElement | null>;
}

/** What the last chat field held as it left the page. `caret` is set if it had the focus. */
let left: { roomId: string; text: string; caret: [number | null, number | null] | null } | undefined;

/** A message being typed. The lobby and the match each have a chat, and the second takes over the text and the focus. */
export function useChatDraft(roomId: string): Draft {
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    if (left?.roomId === roomId) {
      setText((input.value = left.text));
      if (left.caret) {
        input.focus();
        input.setSelectionRange(...left.caret);
      }
    }
    return () => {
      const hasFocus = document.activeElement === input;
      left = { roomId, text: input.value, caret: hasFocus ? [input.selectionStart, input.selectionEnd] : null };
    };
  }, [roomId]);
  return { text, setText, field };
}
