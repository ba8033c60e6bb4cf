import type { Device } from '../input/controls.js';
import { byId, element } from './dom.js';

/** What a game's controls do. */
export interface Legend {
  isDriving: boolean;
  primary: string;
  secondary: string;
  reset: string;
}

export const walkingLegend = (secondary: string): Legend => ({
  isDriving: false,
  primary: 'Jump',
  secondary,
  reset: 'Restart',
});

export const DRIVING_LEGEND: Legend = {
  isDriving: true,
  primary: 'Boost',
  secondary: 'Drift',
  reset: 'Reset',
};

type Hint = [keys: string[], action: string];

function hints({ isDriving, primary, secondary, reset }: Legend, device: Device): Hint[] {
  if (device === 'gamepad') {
    const moves: Hint[] = isDriving
      ? [
          [['RT'], 'Go'],
          [['LT'], 'Brake'],
          [['L stick'], 'Steer'],
        ]
      : [
          [['L stick'], 'Run'],
          [['R stick'], 'Look'],
        ];
    return [...moves, [['A'], primary], [['X'], secondary], [['Y'], reset]];
  }
  const moves: Hint[] = isDriving
    ? [
        [['W'], 'Go'],
        [['S'], 'Brake'],
        [['A', 'D'], 'Steer'],
      ]
    : [[['W', 'A', 'S', 'D'], 'Run']];
  return [
    ...moves,
    [['Space'], primary],
    [['Shift'], secondary],
    [['Drag'], isDriving ? 'Steer' : 'Look'],
    [['R'], reset],
  ];
}

/** Shows the controls of the device that is in use: hints, or a stick and buttons to touch. */
export function showLegend(legend: Legend, device: Device): void {
  document.body.dataset.device = device;
  const item = ([keys, action]: Hint) =>
    element('li', {}, ...keys.map((key) => element('kbd', {}, key)), action);
  byId('legend').replaceChildren(...hints(legend, device).map(item));
  byId('knob').textContent = legend.isDriving ? 'Steer' : 'Run';
  for (const button of ['primary', 'secondary', 'reset'] as const)
    byId(button).textContent = legend[button];
}
