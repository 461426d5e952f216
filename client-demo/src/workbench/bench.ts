import { signal } from "@preact/signals";
import { io } from "socket.io-client";
import { type BenchOrder, type BenchStatus, WORKBENCH } from "#shared/engine/protocol/workbench.js";

const socket = io(WORKBENCH, { transports: ["websocket"] });

/** Null while `duskhall dev` is not running. */
export const status = signal<BenchStatus | null>(null);

socket.on("status", (latest: BenchStatus) => (status.value = latest));
socket.on("disconnect", () => (status.value = null));

export function order(what: BenchOrder): void {
  socket.emit("order", what);
}
