import { command, id } from "./requests.js";

export const DAILY_REQUESTS = { startDaily: command.extend({ game: id }) };
