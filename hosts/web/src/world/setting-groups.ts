import { shortest, type Results } from '../bridge/results.js';
import type { SettingValue } from '../geometry.js';

/** The description of one setting, for an editor. */
export interface SettingInfo {
  /** Its name here, such as `gravityStrength`. */
  name: string;
  /** Its name in a scene file, such as `gravity_strength`. There a camera's begin with `camera_`. */
  key: string;
  help: string;
  /** Such as `m/s`, or nothing. */
  unit: string;
  kind: 'boolean' | 'number' | 'integer' | 'layers' | 'vector' | 'choice';
  /** The words of a choice. */
  choices: string[];
  /** Whether it can be `null`. */
  optional: boolean;
  /** The limits of a number, which may be infinite. */
  min: number;
  max: number;
  default: SettingValue;
}

/** The settings of one part of a thing. */
export interface SettingGroup {
  /** Such as `walker` or `followCamera`. */
  name: string;
  /** What each of its names begins with, such as `grass`, or nothing. */
  prefix: string;
  /** Its ready-made tunings. */
  presets: string[];
  settings: SettingInfo[];
}

export function readGroup(results: Results): SettingGroup {
  return {
    name: results.text(),
    prefix: results.text(),
    presets: results.texts(),
    settings: results.list(readSetting),
  };
}

function readSetting(results: Results): SettingInfo {
  return {
    name: results.text(),
    key: results.text(),
    help: results.text(),
    unit: results.text(),
    kind: results.text() as SettingInfo['kind'],
    choices: results.texts(),
    optional: results.flag(),
    min: shortest(results.number()),
    max: shortest(results.number()),
    default: results.value(),
  };
}
