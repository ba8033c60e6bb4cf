// Cuts the module that cargo built into the parts of src/bridge/parts.ts, and optimises each.
//
//   tsx tools/split.ts MODULE FOLDER      with Binaryen's wasm-split and wasm-opt on the PATH

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_SECTION, type Part } from '../src/bridge/parts.js';
import {
  list,
  moduleOf,
  number,
  SectionId,
  sectionsOf,
  sized,
  type Section,
} from './wasm/binary.js';
import { cutConstants } from './wasm/constants.js';
import { plan } from './wasm/plan.js';
import { readSymbols } from './wasm/symbols.js';

const FEATURES = [
  'simd',
  'bulk-memory',
  'sign-ext',
  'nontrapping-float-to-int',
  'mutable-globals',
  'multivalue',
  'reference-types',
];
/** Inlining makes the module shorter, but longer once it is compressed. */
const OPTIMISATIONS = [
  '-Oz',
  '--one-caller-inline-max-function-size=0',
  '--reorder-functions-by-name',
];
const DATA_COUNT = 12;
const FUNCTION_NAMES = 1;

const [input, folder] = process.argv.slice(2);
if (!input || !folder) throw new Error('usage: tsx tools/split.ts MODULE FOLDER');
const scratch = join(folder, 'scratch');
mkdirSync(scratch, { recursive: true });

const sections = sectionsOf(readFileSync(input));
const symbols = readSymbols(sections);
const parts = plan(symbols);
const constants = cutConstants(
  sections.find(({ id }) => id === SectionId.data)?.payload ?? new Uint8Array(),
  symbols,
  parts,
);
const others = [...new Set(parts.values())].filter((part) => part !== 'core');

// In the order of their names, the copies of a generic function lie together, and compress better.
const sorted = [...symbols.functions].sort(([, a], [, b]) =>
  String(a.names) < String(b.names) ? -1 : 1,
);
const labels = new Map(sorted.map(([index], rank) => [index, `f${String(rank).padStart(6, '0')}`]));

const whole = [...sections.filter(({ id }) => id !== SectionId.custom), numberedNames()];
const manifest = others.map((part) => [part, ...functionsOf(part), ''].join('\n')).join('\n');
const build = createHash('sha256').update(moduleOf(whole)).update(manifest).digest('hex');
writeFileSync(join(scratch, 'whole.wasm'), moduleOf(whole));
writeFileSync(join(scratch, 'manifest'), manifest);
binaryen(
  'wasm-split',
  'whole.wasm',
  '--multi-split',
  '--debuginfo',
  '--manifest=manifest',
  '--out-prefix=./',
  '-o',
  'core.wasm',
);

for (const part of ['core', ...others] as const) {
  binaryen('wasm-opt', `${part}.wasm`, ...OPTIMISATIONS, '--strip-debug', '-o', 'small.wasm');
  const small = sectionsOf(readFileSync(join(scratch, 'small.wasm'))).filter(
    ({ id }) => id !== SectionId.custom,
  );
  const own = constants.get(part);
  const finished = own ? [...small.filter(({ id }) => id !== DATA_COUNT), own] : small;
  writeFileSync(
    join(folder, part === 'core' ? 'anyup.wasm' : `anyup-${part}.wasm`),
    moduleOf([...finished, buildStamp()]),
  );
}
rmSync(scratch, { recursive: true });

function binaryen(tool: string, ...options: string[]): void {
  execFileSync(tool, [...options, ...FEATURES.map((name) => `--enable-${name}`)], {
    cwd: scratch,
    stdio: 'inherit',
  });
}

function buildStamp(): Section {
  const payload = Buffer.concat([sized(Buffer.from(BUILD_SECTION)), Buffer.from(build)]);
  return { id: SectionId.custom, name: BUILD_SECTION, payload };
}

function functionsOf(part: Part): string[] {
  return [...symbols.functions]
    .filter(([, item]) => parts.get(item) === part)
    .map(([index]) => labels.get(index) ?? '');
}

/** A name section that calls each function by its label, since Rust's names need not differ. */
function numberedNames(): Section {
  const text = (name: string) => sized(Buffer.from(name));
  const names = [...symbols.functions.keys()].map((index) =>
    Buffer.concat([number(index), text(labels.get(index) ?? '')]),
  );
  const payload = Buffer.concat([text('name'), Uint8Array.of(FUNCTION_NAMES), sized(list(names))]);
  return { id: SectionId.custom, name: 'name', payload };
}
