#!/usr/bin/env node
import { Command } from "commander";
import { addArenaCommands } from "./arena/command.js";
import { addArmyCommand } from "./army/command.js";
import { addServeCommand } from "./serve/command.js";
import { addTerminalCommands } from "./play/command.js";

const program = new Command("duskhall").description("Host, play and write bots for the games of Duskhall.");
addServeCommand(program);
addTerminalCommands(program);
addArmyCommand(program);
addArenaCommands(program);
await program.parseAsync();
