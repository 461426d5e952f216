import { Option } from "commander";
import { wholeNumber } from "#cli/common/whole-number.js";

const LONGEST_TIMEOUT_MS = 3_600_000;

export function timeoutOption(defaultMs: number): Option {
  return new Option("--timeout <ms>", "how long a module or a program may think about a move")
    .argParser(wholeNumber(1, LONGEST_TIMEOUT_MS))
    .default(defaultMs);
}

export function memoryOption(): Option {
  return new Option("--memory <mb>", "how much memory a module or a program may take")
    .argParser(wholeNumber(64, 1_000_000))
    .default(1024);
}
