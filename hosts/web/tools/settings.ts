import type { SettingGroup, SettingInfo } from '../src/world/setting-groups.js';

/** The groups that a thing can be given by `set`. */
const NOT_OF_THINGS = ['walkerInput', 'racerInput', 'mesh', 'track', 'trackPoint'];

/** The TypeScript types of every group of settings, with their help. */
export function settingTypes(groups: SettingGroup[]): string {
  const ofThings = groups.filter(({ name }) => !NOT_OF_THINGS.includes(name));
  const members = ofThings.map(typeName);
  return [
    '// Generated from the settings of the Rust crate by tools/settings.ts.\n',
    "import type { Vec3Like } from './geometry.js';\n",
    ...groups.map((group) => `export interface ${typeName(group)} {\n${properties(group)}}\n`),
    `/** Some settings of any thing. */\nexport type Settings = ${members.join(' | ')};\n`,
    `export type SettingName = ${members.map((name) => `keyof ${name}`).join(' | ')};\n`,
  ].join('\n');
}

function typeName({ name }: SettingGroup): string {
  return (
    name.replace(/^./, (first) => first.toUpperCase()) + (name.endsWith('Input') ? '' : 'Settings')
  );
}

function properties({ prefix, presets, settings }: SettingGroup): string {
  const help = 'A ready-made tuning, which the other settings then change.';
  const preset = `  /** ${help} */\n  ${prefix ? `${prefix}Preset` : 'preset'}?: ${words(presets)};\n`;
  return (presets.length > 0 ? preset : '') + settings.map(property).join('');
}

function property(setting: SettingInfo): string {
  const { name, help, min, max, optional } = setting;
  const inCamelCase = help.replace(/`[^`]*`/g, (code) =>
    code.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
  );
  const range = Number.isFinite(min) ? `\n   *\n   * From ${min} to ${max}.` : '';
  const initial =
    typeof setting.default === 'number' ? setting.default : JSON.stringify(setting.default);
  const comment = `  /**\n   * ${inCamelCase}${range}\n   * @default ${initial}\n   */`;
  return `${comment}\n  ${name}?: ${typeOf(setting)}${optional ? ' | null' : ''};\n`;
}

function typeOf({ kind, choices }: SettingInfo): string {
  const types = {
    boolean: 'boolean',
    number: 'number',
    integer: 'number',
    layers: 'number',
    vector: 'Vec3Like',
  };
  return kind === 'choice' ? words(choices) : types[kind];
}

function words(choices: string[]): string {
  return choices.map((word) => `'${word}'`).join(' | ');
}
