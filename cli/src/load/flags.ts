/** The flags of `duskhall load`. */
export interface LoadFlags {
  game: string;
  players: number;
  spectators: number;
  seats?: number;
  option?: string[];
  pace: number;
  ramp: number;
  duration: number;
  json?: boolean;
}
