/** The flags of `duskhall bot`. */
export interface LiveFlags {
  server?: string;
  room?: string;
  tournament?: string;
  game?: string;
  as?: string;
  name?: string;
  token?: string;
  army?: string;
  timeout: number;
  memory: number;
}
