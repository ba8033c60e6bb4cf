import type { Part } from '../../src/bridge/parts.js';
import type { Item, Symbols } from './symbols.js';

/** The exports that are called only once a part is linked. The rest belong to the core. */
const ENTRIES = {
  levels: ['add_nodes'],
  files: ['read_level', 'add_file', 'drop_files'],
  starts: ['find_start'],
  saves: ['save', 'load', 'edits', 'apply'],
};

/** The one way into the Draco decoder. */
const DRACO = /anyup_scene.*draco.*Draco.*decode/;
/** Scene files are in UTF-8 or UTF-16, so the tables of other encodings are never read. */
const NEVER_READ = /encoding_rs4data/;

/** Gives each item the earliest part that can reach it. One that none can reach has no part. */
export function plan({ exports, functions }: Symbols): Map<Item, Part> {
  const isCalled = (pattern: RegExp) => (item: Item) =>
    item.names.some((name) => pattern.test(name));
  const draco = [...functions.values()].filter(isCalled(DRACO));
  if (draco.length === 0) throw new Error('the Draco decoder was not found');
  const from = (names: string[]) => {
    const roots = names.map((name) => exports.get(name) ?? missing(name));
    return reach(roots, (item) => draco.includes(item) || isCalled(NEVER_READ)(item));
  };
  const lazy = Object.values(ENTRIES).flat();
  const saves = from(ENTRIES.saves);
  const reading = {
    levels: from(ENTRIES.levels),
    files: from(ENTRIES.files),
    starts: from(ENTRIES.starts),
    draco: reach(draco),
  };
  const sharedBy = (own: Set<Item>, others: Set<Item>[]) =>
    [...own].filter((item) => others.some((it) => it.has(item)));
  const claims: [Part, Iterable<Item>][] = [
    ['core', from([...exports.keys()].filter((name) => !lazy.includes(name)))],
    ['common', sharedBy(saves, Object.values(reading))],
    ['saves', saves],
    ['levels', reading.levels],
    ['files', [...reading.files, ...sharedBy(reading.draco, [reading.starts])]],
    ['starts', reading.starts],
    ['draco', reading.draco],
  ];
  return new Map(
    claims.toReversed().flatMap(([part, items]) => [...items].map((item) => [item, part])),
  );
}

function reach(roots: Item[], isBarred: (item: Item) => boolean = () => false): Set<Item> {
  const reached = new Set(roots);
  for (const item of reached)
    for (const next of item.refersTo) if (!isBarred(next)) reached.add(next);
  return reached;
}

function missing(name: string): never {
  throw new Error(`the module does not export ${name}`);
}
