import type { Handle } from 'anyup';
import type { Table } from '../scenes/scene-file.js';

/** One group of settings that the panel offers. */
export interface Tunable {
  title: string;
  /** The name of the group. */
  group: string;
  thing: Handle;
  /** The table of the scene file that holds its keys. A start in a model has none. */
  table: Table | undefined;
}

interface Player {
  handle: Handle;
  camera: Handle;
}

export const walkerTunables = ({ handle, camera }: Player, table: Table | undefined): Tunable[] => [
  { title: 'Walker', group: 'walker', thing: handle, table },
  { title: 'Camera', group: 'followCamera', thing: camera, table },
];

export const racerTunables = ({ handle, camera }: Player, table: Table | undefined): Tunable[] => [
  { title: 'Ship', group: 'racer', thing: handle, table },
  { title: 'Camera', group: 'chaseCamera', thing: camera, table },
];
