import type { Arguments } from '../bridge/arguments.js';
import type { Results } from '../bridge/results.js';
import type { Handle } from '../geometry.js';
import { readLevel, type Level } from './level.js';

/** A node of a renderer's own scene tree. */
export interface HostNode {
  name: string;
  /** The index of an earlier node. */
  parent: number | undefined;
  /** From its own space to its parent's: 16 numbers, column by column. */
  matrix: ArrayLike<number>;
  /** Its custom properties, in snake case or camel case. */
  properties: object;
  geometry: NodeGeometry[];
  /** The matrix of each copy of its geometry, if it is instanced. */
  instances?: ArrayLike<number>[] | undefined;
  positionKeys?: NodeKeys | undefined;
  rotationKeys?: NodeKeys | undefined;
}

export interface NodeGeometry {
  positions: ArrayLike<number>;
  /** Three indices for each. */
  triangles: ArrayLike<number>;
  /** Two indices for each. */
  lines: ArrayLike<number>;
  /** Red, green and blue for each vertex, or nothing. */
  colors: ArrayLike<number>;
}

/** The keys of a position or a rotation, laid out as in glTF. */
export interface NodeKeys {
  interpolation: 'linear' | 'step' | 'cubic';
  /** The length of one pass. */
  seconds: number;
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** A level that was made of nodes, with what became of each. */
export interface NodeLevel extends Level {
  nodes: {
    /** Whether its own geometry is to be seen. */
    drawn: boolean;
    /** What it moves with: its object, its pickup or goal, or one of those for each instance. */
    things: Handle[];
  }[];
}

/** The cells of a matrix that are not in its bottom row. */
const AFFINE_CELLS = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];

export function writeNode(args: Arguments, node: HostNode): void {
  const writeMatrix = (matrix: ArrayLike<number>) => {
    for (const cell of AFFINE_CELLS) args.number(matrix[cell]);
  };
  args.text(node.name).maybeNumber(node.parent);
  writeMatrix(node.matrix);
  args.text(JSON.stringify(node.properties)).list(node.geometry, (part) => {
    args.floats(part.positions).indices(part.triangles).indices(part.lines).floats(part.colors);
  });
  if (args.given(node.instances)) args.list(node.instances, writeMatrix);
  for (const keys of [node.positionKeys, node.rotationKeys]) {
    if (!args.given(keys)) continue;
    args.word(keys.interpolation).number(keys.seconds).floats(keys.times).floats(keys.values);
  }
}

export function readNodeLevel(results: Results): NodeLevel {
  const level = readLevel(results);
  return {
    ...level,
    nodes: results.list(() => ({ drawn: results.flag(), things: results.handles() })),
  };
}
