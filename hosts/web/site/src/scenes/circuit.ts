import { parse } from 'smol-toml';
import circuit from '../../../../../crates/anyup_scene/scenes/circuit.toml?raw';
import { FOX, GOLD, ROSE, TEAL, VIOLET } from '../art/palette.js';
import type { SceneFile } from './scene-file.js';

/** In the order of the grid, so the fast ones have to come through the field. */
const RIVALS: [name: string, color: string, topSpeed: number][] = [
  ['Pebble', '#9be564', 102],
  ['Drift', TEAL, 108],
  ['Nova', ROSE, 112],
  ['Quark', '#5a9bff', 116],
  ['Comet', GOLD, 120],
  ['Viper', VIOLET, 123],
  ['Zenith', '#f4f0ff', 126],
];

export const SHIP = {
  name: 'You',
  player: true,
  color: FOX,
  boost_drain: 0.3,
  boost_refill: 0.12,
} as const;

/** The built-in circuit, with its loop, corkscrew, pipe and jump, against a gentler field. */
export function circuitScene(): SceneFile {
  const { object, track, race } = parse(circuit) as unknown as Required<SceneFile>;
  const rivals = RIVALS.map(([name, color, speed]) => ({
    name,
    color,
    top_speed: speed,
    driver: 'ai',
  }));
  const player = {
    ...SHIP,
    top_speed: 120,
    slipstream: 0.12,
    camera_offset: [0, 2.3, 6.6],
    camera_fov_gain: 44,
  };
  return { title: 'Race through loops and pipes', race, object, track, racer: [...rivals, player] };
}
