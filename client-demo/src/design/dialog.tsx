import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.js";
import { Notices } from "./notices.js";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Escape closes it, and focus returns to where it was. */
export function Dialog({ title, wide, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={`dialog ${wide ? "wide" : ""}`} aria-label={title} onCancel={onClose}>
      <div class="panel-head">
        <h2>{title}</h2>
        <Button kind="quiet" label="Close" class="square" onClick={onClose}>
          ✕
        </Button>
      </div>
      <div class="dialog-body stack" tabIndex={wide ? 0 : undefined}>
        {children}
      </div>
      {/* The page behind a modal dialog is dimmed and silent, and its notices with it. */}
      <Notices />
    </dialog>
  );
}
