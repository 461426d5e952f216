import { useLayoutEffect } from "preact/hooks";
import { hall } from "#client/common/session/hall.js";

export function useTitle(title: string): void {
  const { name } = hall.value;
  useLayoutEffect(() => {
    document.title = `${title} · ${name}`;
  }, [title, name]);
}
