export const LONGEST_NAME = 40;
export const LONGEST_CHAT_MESSAGE = 300;
export const MISSED_TURNS_TO_FORFEIT = 3;
export const MOST_SAVED_LOADOUTS = 50;
