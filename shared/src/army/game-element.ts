/** Anything that has a name and costs points: a unit, an upgrade or a whole army. */
export interface GameElement {
  getName(): string;
  getPoints(): number;
}
