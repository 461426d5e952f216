import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "chai";
import type { Report } from "#cli/arena/report.js";
import { kindOfBot } from "#cli/common/bots/bot-file.js";
import { ProgramBot } from "#cli/common/bots/programs/program-bot.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { cleansUp, onCleanUp, tempFolder } from "../../support/clean-up.js";
import { needs } from "../../support/programs.js";
import { DUSKHALL, ROOT, eventually } from "../../support/server.js";
import { duskhall, folderOf } from "./run.js";

const FIRST = "({ actions }) => actions[0]";
const PASS = { event: "pass", payload: {} };
const REQUEST = { state: {} as any, view: null, seatId: "hero1", actions: [PASS], seed: 7 };

/** A Python bot that runs these lines before each answer, and never flushes. */
const python = (...lines: string[]) =>
  ["import json, sys, time", "for move, line in enumerate(sys.stdin):", "turn = json.loads(line)", ...lines]
    .concat("print(json.dumps(turn['actions'][0]))\n")
    .map((line, index) => (index < 2 ? line : `    ${line}`))
    .join("\n");

async function arena(...args: string[]): Promise<Report & { stderr: string }> {
  const { stdout, stderr, code } = await duskhall("arena", "--json", ...args);
  expect(code, stderr).to.equal(0);
  return { ...JSON.parse(stdout), stderr };
}

function programOf(name: string, source: string | Buffer, timeoutMs = 20_000, others = {}) {
  const printed: string[] = [];
  const file = join(folderOf({ [name]: source, ...others }), name);
  const bot = new ProgramBot("bob", file, { timeout: timeoutMs, memory: 1024 }, (line) => printed.push(line), 0);
  onCleanUp(() => bot.close());
  const move = async (request = REQUEST): Promise<any> => {
    const fault = await bot.prepare();
    return fault ? { fault } : bot.choose(request);
  };
  return { bot, printed, move };
}

function isRunning(pid: string) {
  try {
    process.kill(Number(pid), 0);
    // In a container, nothing may be there to collect an orphan that has ended.
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

describe("a bot that is a program", () => {
  cleansUp();
  needs("python");

  it("plays a round robin beside modules, with the right forfeits, and replays that end as the matches did", async () => {
    const folder = folderOf({
      "plain.js": `export default ${FIRST};`,
      "typed.ts": `export default ({ actions }: { actions: unknown[] }) => actions[0];`,
      "chatty.py": python("print('thinking', len(turn['actions']))", "print(json.dumps({'seen': move}))"),
      "crash.py": python("1 / 0"),
      "hang.py": python(
        "if turn['state']['turn']['number'] > 2 and turn['state']['seats']['enemy1']['name'] == 'plain': time.sleep(600)",
      ),
      "typo.py": "def choose(:\n",
      "Bob.java": "class Bob {}",
    });
    copyFileSync(join(ROOT, "examples/python/arena_bot.py"), join(folder, "example.py"));
    const replays = join(tempFolder(), "replays");
    const report = await arena("--bots", folder, "-n", "1", "--timeout", "3000", "--replays", replays);

    expect(report.forfeits.map(({ name, kind, count }) => `${name} ${kind} ${count}`)).to.have.members([
      "crash exit 5",
      "hang hang 1",
      "typo load 6",
    ]);
    const crash = report.forfeits.find(({ name }) => name === "crash")!;
    expect(crash.reason).to.equal("exited with code 1: ZeroDivisionError: division by zero");
    expect(crash.errorOutput!.join("\n")).to.match(/^Traceback.*\n {2}File ".*crash.py", line 4/);
    expect(report.forfeits.find(({ name }) => name === "typo")!.reason).to.include("did not load: SyntaxError");
    expect(report.bots.slice(-2).map(({ name, points }) => `${name} ${points}`)).to.eql(["crash 1", "typo 0"]);
    expect(report.leftOut.map(({ file }) => file)).to.eql([join(folder, "Bob.java")]);
    expect(report.stderr).to.include("Bob.java: it is not a .js").and.include('[chatty] {"seen": 0}\n');

    expect(readdirSync(replays)).to.have.length(15);
    for (const name of readdirSync(replays)) {
      const { state, diffs } = JSON.parse(readFileSync(join(replays, name), "utf8"));
      const { result, seats } = diffs.reduce((now: any, { patch }: any) => applyPatch(now, patch), state);
      expect(name).to.include(`-1000000-won-by-${seats[result.winners[0]].name}.json`);
      expect(JSON.stringify(diffs).includes("crash forfeits, because it exited")).to.equal(name.includes("crash"));
    }
  });

  it("runs files as people save them", async () => {
    const shell = `#!/bin/sh\nwhile read -r line; do\n  echo '{"event": "pass"}'\ndone\n`;
    const accented = `import helper # é\n${python("assert helper.WORD == 'é'")}`;
    const files: [string, string | Buffer][] = [
      ["unix.sh", shell],
      ["windows", `\ufeff${shell.replaceAll("\n", "\r\n")}`],
      ["windows.py", `\ufeff#!/usr/bin/env python3\n${accented}`.replaceAll("\n", "\r\n")],
      ["notepad.PY", Buffer.from(`\ufeff${accented}`, "utf16le")],
      ["ansi.py", Buffer.from(accented, "latin1")],
      ["at home.py", `#!/Users/bob/venv/bin/python\n${accented}`],
      ["node.js", `#!/usr/bin/env node\nprocess.stdin.on("data", () => console.log('{"event":"pass"}'));`],
    ];
    for (const [name, source] of files) {
      const { bot, move, printed } = programOf(name, source, 20_000, { "helper.py": "WORD = 'é'" });
      expect(await kindOfBot(bot.file), name).to.eql({ ok: true, kind: "program" });
      expect([await move(), await move(), printed], name).to.eql([{ action: PASS }, { action: PASS }, []]);
    }
  });

  it("runs as the file that it is, however it was saved", async () => {
    const own = `# é\nimport pathlib, sys\nprint(pathlib.Path(__file__).with_suffix(".txt").read_text(), __name__, sys.argv == [__file__])\n${python()}`;
    const shell = `#!/bin/sh\ncat "\${0%.sh}.txt"\nread x; echo '{"event": "pass"}'; read x`;
    const node = `#!/usr/bin/env node\nconsole.log(require("fs").readFileSync(__dirname + "/bob.txt", "utf8").trim());
      process.stdin.on("data", () => console.log('{"event":"pass"}'));`;
    const files: [string, string | Buffer, string][] = [
      ["bob.py", Buffer.from(own, "latin1"), "book __main__ True"],
      ["bob.py", Buffer.from(`# coding: utf-8\n${own}`, "latin1"), "book __main__ True"],
      ["bob.py", Buffer.from(`\ufeff${own}`, "utf16le"), "book __main__ True"],
      ["bob.sh", `\ufeff${shell.replaceAll("\n", "\r\n")}`, "book"],
      ["bob.cjs", Buffer.from(`\ufeff${node}`, "utf16le"), "book"],
    ];
    for (const [name, source, line] of files) {
      const { move, printed } = programOf(name, source, 20_000, { "bob.txt": name === "bob.sh" ? "book\n" : "book" });
      expect([await move(), printed], name).to.eql([{ action: PASS }, [`[bob] ${line}`]]);
    }
    const { fault } = await programOf("bob.py", Buffer.from("# é é é\nx = 1 / 0\n", "latin1")).move();
    expect(fault.errorOutput.join("\n")).to.match(/bob.py", line 2.*\n +x = 1 \/ 0/);
  });

  it("is heard after printing that has no line ending, and may still print an action that it only weighs", async () => {
    for (const printing of [
      'print(".", end="")',
      'print("thinking", end=" ")',
      `print("weighing", json.dumps({"event": "no"}))`,
    ]) {
      const { move } = programOf("a.py", python(printing), 3000);
      expect([await move(), await move()], printing).to.eql([{ action: PASS }, { action: PASS }]);
    }
  });

  it("finds a Python that runs, where python3 is only a stub", async () => {
    const { PATH } = process.env;
    const folder = folderOf({
      python3: "#!/bin/sh\necho 'Python was not found' >&2; exit 49",
      python: `#!/bin/sh\nPATH='${PATH}' exec python3 "$@"`,
    });
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o755);
    process.env.PATH = folder;
    onCleanUp(() => void (process.env.PATH = PATH));
    for (const first of ["", "#!/usr/bin/env python3\n"])
      expect(await programOf("a.py", first + python()).move()).to.eql({ action: PASS });
  });

  it("forfeits for taking too much memory, as a module does, and the arena goes on", async () => {
    const folder = folderOf({
      "child.py": python(
        "import subprocess",
        `subprocess.run([sys.executable, "-c", "import time; held = b'x' * 300_000_000; time.sleep(60)"])`,
      ),
      "buffers.js": `const held = []; export default ({ actions }) => (held.push(Buffer.alloc(6e7, 1)), actions.at(-1));`,
      "heap.js": "const held = []; export default () => { for (;;) held.push(Array(1e5).fill(1)); };",
    });
    for (const name of readdirSync(folder)) {
      const { forfeits, bots } = await arena(
        "--bot",
        join(folder, name),
        "-n",
        "1",
        "--memory",
        "200",
        "--timeout",
        "50000",
      );
      expect(
        forfeits.map(({ reason }) => reason),
        name,
      ).to.eql(["took more than 200 MB of memory (--memory)"]);
      expect(bots[0]).to.include({ name: "normal", points: 1 });
    }
  });

  it("tells modules, compiled programs and other files apart", async () => {
    const folder = folderOf({ "module.js": `#!/usr/bin/env node\nexport default ${FIRST};`, "notes.txt": "export it" });
    const [module, notes, compiled] = ["module.js", "notes.txt", "compiled"].map((name) => join(folder, name));
    writeFileSync(compiled!, readFileSync("/bin/cat"));
    expect(await kindOfBot(module!)).to.include({ kind: "module" });
    expect(await kindOfBot(notes!)).to.include({ ok: false });
    expect(((await kindOfBot(compiled!)) as any).message).to.include("no execute bit");
    chmodSync(compiled!, 0o755);
    expect(await kindOfBot(compiled!)).to.include({ kind: "program" });
  });

  it("may wait only when it has no legal action", async () => {
    const { move } = programOf(
      "a.sh",
      `#!/bin/sh\nread x; echo null; read x; echo null; echo '{"event":"pass"}'; read x`,
    );
    expect([await move({ ...REQUEST, actions: [] }), await move()]).to.eql([{ action: null }, { action: PASS }]);
  });

  it("names the usual mistakes", async () => {
    const reasonOf = async (name: string, source: string, timeoutMs?: number) => {
      const { bot, move } = programOf(name, source, timeoutMs);
      return ((await move()).fault ?? ((await bot.choose(REQUEST)) as any).fault).reason;
    };
    const [missing, oneMove, twice, quoted] = await Promise.all([
      reasonOf("a.rb", "#!/usr/bin/env no-such-language\n"),
      reasonOf("a.sh", `#!/bin/sh\nread x; echo '{"event":"pass"}'`),
      reasonOf("a.sh", `#!/bin/sh\nread x; printf '{"event":"pass"}\\n{"event":"pass"}\\n'; read x`),
      reasonOf("a.sh", `#!/bin/sh\nread x; echo "{'event': 'pass'}"; read x`, 1500),
    ]);
    expect(missing).to.equal("did not load: no-such-language is not installed");
    expect(oneMove).to.equal("exited with code 0 before the match was over");
    expect(twice).to.equal("wrote more than one action for a move");
    expect(quoted).to.include("Its last line is not an {event, payload} in JSON: {'event': 'pass'}");
  });

  it("is not started again after three starts with no answer", async () => {
    const { bot, move } = programOf("a.sh", "#!/bin/sh\ncat >/dev/null", 10);
    for (let start = 0; start < 3; start++) {
      expect(await bot.prepare()).to.equal(null);
      expect((await move()).fault.reason).to.include("flush its output");
    }
    expect(await bot.prepare()).to.include({ kind: "hang" });
  });

  it("has a flood of printing cut short, and keeps the end of its errors", async () => {
    const flood = "for n in range(30000): print('\\x1b[2Jline', n, file=sys.stderr)";
    const { move, printed } = programOf("a.py", python("print('x' * 5000000)", flood, "sys.exit(3)"));
    const { fault } = await move();
    expect([fault.reason, fault.errorOutput.length]).to.eql(["exited with code 3: [2Jline 29999", 10]);
    expect(printed.at(-1)).to.equal("[bob] (No more of its output is shown.)");
    expect(printed.length).to.be.below(10_000);
  });

  for (const ending of ["its own crash", "SIGINT", "SIGKILL"] as const) {
    it(`leaves no process behind after ${ending}`, async () => {
      const isCrash = ending === "its own crash";
      const source = `\ufeffimport os, signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
input()
children = [subprocess.Popen(["sleep", "60"], start_new_session=apart) for apart in (False, ${isCrash ? "False" : "True"})]
print(os.getpid(), *(child.pid for child in children))
${isCrash ? "sys.exit(1)" : "time.sleep(60)"}`;
      const folder = folderOf({ "parent.py": Buffer.from(source, "utf16le") });
      const args = [...DUSKHALL, "arena", "--bots", folder, "-n", "1", "--timeout", "60000"];
      const run = spawn(process.execPath, args, { detached: true });
      onCleanUp(() => run.kill("SIGKILL"));
      const [line] = await once(createInterface(run.stderr), "line");
      const [, ...pids] = line.split(" ");
      expect(pids).to.have.length(3);
      if (!isCrash) {
        expect(pids.map(isRunning)).to.eql([true, true, true]);
        // To the whole group, as a terminal sends Ctrl-C.
        process.kill(-run.pid!, ending);
      }
      await eventually(() => !pids.some(isRunning));
    });
  }

  it("leaves no copy of a script behind", async () => {
    const script = `\ufeff#!/usr/bin/env node\nprocess.stdin.on("data", () => console.log('{"event":"pass"}'));`;
    const folder = folderOf({ "a.cjs": script });
    expect((await arena("--bots", folder, "-n", "1", "--timeout", "30000")).forfeits).to.eql([]);
    await eventually(() => readdirSync(folder).length === 1);
  });

  it("brings its own army, as a module does, and forfeits one that is refused", async () => {
    const folder = folderOf({
      "ada.js": `export default ${FIRST};`,
      "ada.hero.txt": "Army: Bows\r\n2x Archer\r\n",
      "ada.enemy.txt": "16x Dragon",
      "bob.py": python(),
      "Bob.Enemy.json": JSON.stringify({ name: "Pack", units: [{ id: "wolf" }] }),
      "bob.heroes.txt": "Archer",
    });
    const report = await arena("skirmish", "--bots", folder, "-n", "2", "--timeout", "30000");
    expect(report.picks.map(({ id }) => id)).to.eql(["Bows", "Pack"]);
    expect(report.forfeits.map(({ name, seed }) => [name, seed])).to.eql([["ada", 1_000_001]]);
    expect(report.forfeits[0]!.reason).to.match(/^had its enemy army refused: .*over/);
    expect(report.leftOut.map(({ file }) => file)).to.eql([join(folder, "bob.heroes.txt")]);
  });
});
