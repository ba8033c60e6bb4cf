import type { SettingInfo, SettingValue } from 'anyup';
import type { Game } from '../games/game.js';
import { textOf, type Table } from '../scenes/scene-file.js';
import type { Tunable } from './tunable.js';

/** The call that each group's settings are options of. */
const CALLS: Record<string, string | undefined> = {
  walker: 'const walker = world.addWalker(',
  followCamera: 'const camera = world.addFollowCamera(walker, ',
  racer: "await world.use('racing');\nconst racer = world.addRacer(",
  chaseCamera: 'const camera = world.addChaseCamera(racer, ',
  grass: "await world.use('grass');\nworld.change(ground, ",
};

const isSame = (a: SettingValue, b: SettingValue) => JSON.stringify(a) === JSON.stringify(b);

/** One setting of one thing in a game. */
export interface Dial {
  tunable: Tunable;
  info: SettingInfo;
  /** Its name in a link. */
  id: string;
  /** Its value as the game began. */
  start: SettingValue;
}

/** The settings of a game, and their values as a link, as code and as a scene file. */
export class Tuning {
  readonly dials: Dial[];

  constructor(readonly game: Game) {
    const { world } = game.gameScene;
    this.dials = game.tunables.flatMap((tunable) => {
      const settings = world.settings().find(({ name }) => name === tunable.group)?.settings ?? [];
      return settings.map((info) => ({
        tunable,
        info,
        id: `${tunable.group}.${info.name}`,
        start: world.get(tunable.thing, info.name),
      }));
    });
  }

  get({ tunable, info }: Dial): SettingValue {
    return this.game.gameScene.world.get(tunable.thing, info.name);
  }

  /** Changes some settings together. What the world refuses is thrown. */
  set(values: [Dial, SettingValue][]): void {
    for (const tunable of this.game.tunables) {
      const own = values.filter(([dial]) => dial.tunable === tunable);
      if (own.length > 0)
        this.game.gameScene.world.set(
          tunable.thing,
          Object.fromEntries(own.map(([{ info }, value]) => [info.name, value])),
        );
    }
  }

  isChanged(dial: Dial): boolean {
    return !isSame(this.get(dial), dial.start);
  }

  reset(): void {
    this.set(this.dials.filter((dial) => this.isChanged(dial)).map((dial) => [dial, dial.start]));
  }

  /** Such as `walker.speed=9&followCamera.fov=70`. */
  query(): string {
    const changed = this.dials.filter((dial) => this.isChanged(dial));
    return changed.map((dial) => `${dial.id}=${String(this.get(dial))}`).join('&');
  }

  /** Takes the values of a `query`, and leaves alone what is not a setting of this game. */
  applyQuery(query: URLSearchParams): void {
    this.set(
      this.dials.flatMap((dial): [Dial, SettingValue][] => {
        const text = query.get(dial.id);
        return text === null ? [] : [[dial, parse(text)]];
      }),
    );
  }

  /** Every setting that is not at anyup's default, as options for the npm package. */
  code(): string {
    const call = (tunable: Tunable) => {
      const dials = this.dials.filter(
        (dial) => dial.tunable === tunable && !isSame(this.get(dial), dial.info.default),
      );
      const lines = dials.map((dial) => `  ${dial.info.name}: ${literal(this.get(dial))},\n`);
      return `${CALLS[tunable.group] ?? 'world.set(thing, '}{\n${lines.join('')}});\n`;
    };
    return this.game.tunables.map(call).join('');
  }

  /** The game's scene file, with the changes written into it. */
  sceneText(): string {
    const { sceneFile, gameScene, player } = this.game;
    // A start in a model is tuned by overriding its node.
    const node: Table = { name: gameScene.world.name(player) };
    const changes = new Map<Table, Table>();
    for (const dial of this.dials.filter((dial) => this.isChanged(dial))) {
      const table = dial.tunable.table ?? node;
      const key = dial.tunable.group.endsWith('Camera') ? `camera_${dial.info.key}` : dial.info.key;
      changes.set(table, {
        ...changes.get(table),
        [key === 'grass_density' ? 'grass' : key]: sceneValue(this.get(dial)),
      });
    }
    const tuned = (tables?: Table[]) =>
      tables?.map((table) => ({ ...table, ...changes.get(table) }));
    const overrides = changes.has(node) && { node: tuned([node]) };
    const object = (tuned(sceneFile.object) ?? []).map((table, i) =>
      i === 0 ? { ...table, ...overrides } : table,
    );
    return textOf({
      ...sceneFile,
      object,
      walker: tuned(sceneFile.walker),
      racer: tuned(sceneFile.racer),
    });
  }
}

/** A value as it is typed, or as a link holds it. The world checks its kind and its range. */
export function parse(text: string): SettingValue {
  const words: Record<string, SettingValue> = { true: true, false: false, null: null, '': null };
  const trimmed = text.trim();
  if (Object.hasOwn(words, trimmed)) return words[trimmed] ?? null;
  const numbers = trimmed.split(/[\s,]+/).map(Number);
  const [x = NaN, y = NaN, z = NaN] = numbers;
  if (numbers.length === 3) return [x, y, z];
  const number = Number(trimmed.replace(',', '.'));
  return Number.isNaN(number) ? trimmed : number;
}

function literal(value: SettingValue): string {
  if (Array.isArray(value)) return `[${value.join(', ')}]`;
  return typeof value === 'string' ? `'${value}'` : String(value);
}

function sceneValue(value: SettingValue): unknown {
  if (typeof value === 'string')
    return value.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return value ?? 'none';
}
