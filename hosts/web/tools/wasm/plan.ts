import { readFileSync } from 'node:fs';
import { NEEDS, type Feature, type Part } from '../../src/bridge/parts.js';
import type { Item, Symbols } from './symbols.js';

/** The exports that are called only once a feature is linked. The rest belong to the core. */
const EXPORTS: Partial<Record<Feature, string[]>> = {
  levels: ['read_nodes', 'add_nodes', 'drop_scene'],
  files: ['read_level', 'add_level', 'add_file', 'drop_files'],
  starts: ['find_start'],
  saves: ['save', 'load', 'edits', 'apply'],
};
const FEATURES = Object.keys(NEEDS) as Feature[];

/** Scene files are in UTF-8 or UTF-16, so the tables of other encodings are never read. */
const NEVER_READ = /encoding_rs4data/;

/**
 * Gives each item a part that is there for every feature that can reach it: of those, the one that
 * the fewest features load. An item that none can reach has no part.
 */
export function plan({ exports, functions }: Symbols): Map<Item, Part> {
  const entries = findEntries([...functions.values()]);
  const isBarred = (item: Item) =>
    entries.has(item) || item.names.some((name) => NEVER_READ.test(name));
  const exported = (name: string) => exports.get(name) ?? fail(`there is no export ${name}`);
  const lazy = Object.values(EXPORTS).flat();
  const core = reach(
    [...exports.keys()].filter((it) => !lazy.includes(it)).map(exported),
    isBarred,
  );
  const users = new Map<Item, Feature[]>();
  for (const feature of FEATURES) {
    const own = [...entries.keys()].filter((entry) => entries.get(entry) === feature);
    for (const item of reach([...own, ...(EXPORTS[feature] ?? []).map(exported)], isBarred))
      users.set(item, [...(users.get(item) ?? []), feature]);
  }
  const parts = new Map([...users].map(([item, features]) => [item, narrowestPart(features)]));
  for (const item of core) parts.set(item, 'core');
  return parts;
}

function narrowestPart(features: Feature[]): Part {
  const loads = (feature: Feature, part: Part) =>
    (NEEDS[feature] as readonly Part[]).includes(part);
  const loaders = (part: Part) => FEATURES.filter((feature) => loads(feature, part)).length;
  const shared = features
    .flatMap((feature) => NEEDS[feature])
    .filter((part) => features.every((feature) => loads(feature, part)));
  return shared.sort((a, b) => loaders(a) - loaders(b))[0] ?? 'core';
}

/** Each copy of each function of `entries.txt`, with its feature. */
function findEntries(functions: Item[]): Map<Item, Feature> {
  const list = readFileSync(new URL('entries.txt', import.meta.url), 'utf8');
  const paths = new Map(functions.map((item) => [item, item.names.map(pathOf)]));
  const entries = new Map<Item, Feature>();
  for (const [, word, name = ''] of list.matchAll(/^(\w+) (\S+)/gm)) {
    const feature = FEATURES.find((it) => it === word) ?? fail(`${name} is of no known feature`);
    const isNamed = (path: string) => path.endsWith(`::${name}`);
    const copies = functions.filter((item) => paths.get(item)?.some(isNamed));
    if (copies.length === 0) fail(`${name} of entries.txt was renamed or inlined`);
    for (const item of copies) entries.set(item, feature);
  }
  return entries;
}

/** The path in a symbol of Rust's legacy mangling, where `<impl a::Type>` is just `a::Type`. */
function pathOf(symbol: string): string {
  let [path, rest] = ['', symbol.replace(/^_ZN/, '').replace(/17h[\da-f]{16}E.*/, '')];
  for (let digits; (digits = /^\d+/.exec(rest)?.[0]);) {
    const end = digits.length + Number(digits);
    path += `::${rest.slice(digits.length, end)}`;
    rest = rest.slice(end);
  }
  return path.replaceAll('..', '::').replaceAll('$GT$::', '::');
}

function reach(roots: Item[], isBarred: (item: Item) => boolean): Set<Item> {
  const reached = new Set(roots);
  for (const item of reached)
    for (const next of item.refersTo) if (!isBarred(next)) reached.add(next);
  return reached;
}

function fail(problem: string): never {
  throw new Error(`the module cannot be cut: ${problem}`);
}
