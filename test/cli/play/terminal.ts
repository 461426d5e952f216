import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { onCleanUp, tempFolder } from "../../support/clean-up.js";
import { DUSKHALL } from "../../support/server.js";

/** The `duskhall` command on pipes, with a folder of its own for tokens unless `env` names one. */
export function duskhall(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [...DUSKHALL, ...args], {
    env: { ...process.env, XDG_STATE_HOME: tempFolder(), ...env },
  });
  onCleanUp(() => child.kill());
  const news = new EventEmitter();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => news.emit("text", (output += text)));
  }
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  return {
    ended,
    type: (text: string) => child.stdin.write(text),
    /** Types the last of the input, and waits for the command to exit. */
    finish: (text = "") => (child.stdin.end(text), ended),
    async shows(text: string) {
      while (!output.includes(text)) {
        const isOver = await Promise.race([once(news, "text").then(() => false), ended]);
        if (isOver && !output.includes(text)) throw new Error(`Exited without "${text}":\n${output}`);
      }
    },
  };
}
