import type { Reading } from "#shared/engine/chance/win-model.js";

export interface Sample {
  reading: Reading;
  /** 1 if the first side went on to win, 0 if it lost, and a half for a draw. */
  won: number;
}

/** Pulls weights towards 0. The positions of one match share one outcome, so they are less evidence than they seem. */
const RIDGE = 5;
const MOST_STEPS = 25;
const CLOSE_ENOUGH = 1e-3;

/** Logistic regression by Newton's method. Gives one row for each scale, with one weight for each term. */
export function fitWeights(samples: Sample[]): number[][] {
  const inputs = samples.map(({ reading: { scales, terms } }) => {
    return Float64Array.from(scales.flatMap((scale) => terms.map((term) => scale * term)));
  });
  const weights = new Float64Array(inputs[0]!.length);
  for (let step = 0; step < MOST_STEPS; step++) {
    const change = newtonStep(weights, inputs, samples);
    change.forEach((amount, index) => (weights[index]! -= amount));
    if (change.every((amount) => Math.abs(amount) < CLOSE_ENOUGH)) break;
  }
  const { scales, terms } = samples[0]!.reading;
  return scales.map((_, row) => terms.map((_, term) => Number(weights[row * terms.length + term]!.toFixed(3))));
}

function newtonStep(weights: Float64Array, inputs: Float64Array[], samples: Sample[]): Float64Array {
  const size = weights.length;
  const gradient = weights.map((weight) => RIDGE * weight);
  const curvature = Array.from({ length: size }, (_, row) => new Float64Array(size).fill(RIDGE, row, row + 1));
  inputs.forEach((input, index) => {
    let logOdds = 0;
    for (let at = 0; at < size; at++) logOdds += weights[at]! * input[at]!;
    const chance = 1 / (1 + Math.exp(-logOdds));
    for (let row = 0; row < size; row++) {
      if (input[row] === 0) continue;
      gradient[row]! += (chance - samples[index]!.won) * input[row]!;
      const [line, factor] = [curvature[row]!, chance * (1 - chance) * input[row]!];
      for (let col = row; col < size; col++) line[col]! += factor * input[col]!;
    }
  });
  return solveSymmetric(curvature, gradient);
}

/** Gaussian elimination, on the upper triangle of a positive definite matrix. Overwrites both arguments. */
function solveSymmetric(matrix: Float64Array[], values: Float64Array): Float64Array {
  const size = values.length;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; row < size; row++) {
      const factor = matrix[pivot]![row]! / matrix[pivot]![pivot]!;
      for (let col = row; col < size; col++) matrix[row]![col]! -= factor * matrix[pivot]![col]!;
      values[row]! -= factor * values[pivot]!;
    }
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let col = row + 1; col < size; col++) values[row]! -= matrix[row]![col]! * values[col]!;
    values[row]! /= matrix[row]![row]!;
  }
  return values;
}
