// What each function and each constant of a module refers to. The linker says so in the sections
// that `--emit-relocs` keeps, which WebAssembly's tool conventions describe in Linking.md.

import { Reader, SectionId, type Section } from './binary.js';

/** A function, or a constant or a variable in memory. */
export interface Item {
  names: string[];
  /** Where its bytes are in the payload of the code section, or of the data section. */
  start: number;
  end: number;
  refersTo: Set<Item>;
}

export interface Segment {
  address: number;
  /** Where its bytes are in the payload of the data section. */
  start: number;
  end: number;
}

export interface Symbols {
  /** By their indices, which count the imported ones too. */
  functions: Map<number, Item>;
  data: Item[];
  segments: Segment[];
  exports: Map<string, Item>;
}

const SYMBOL_TABLE = 8;
const SymbolKind = { function: 0, data: 1, section: 3 };
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
/** The one kind of relocation whose index is not that of a symbol. */
const TYPE_INDEX = 6;
const HAS_ADDEND = new Set([3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25]);

export function readSymbols(sections: Section[]): Symbols {
  const open = (wanted: number | string) => {
    const section = sections.find(({ id, name }) => id === wanted || name === wanted);
    if (!section)
      throw new Error(`the module has no section ${wanted}; link it with --emit-relocs`);
    const reader = new Reader(section.payload);
    if (section.name) reader.name();
    return reader;
  };
  const functions = readFunctions(open(SectionId.code), open(SectionId.import).number());
  const segments = readSegments(open(SectionId.data));
  const data: Item[] = [];
  const table = readTable(open('linking'), functions, segments, data);
  link(open('reloc.CODE'), table, [...functions.values()]);
  link(open('reloc.DATA'), table, data);
  return { functions, data, segments, exports: readExports(open(SectionId.export), functions) };
}

const item = (start: number, end: number): Item => ({ names: [], start, end, refersTo: new Set() });

/** The module imports nothing but functions. */
function readFunctions(reader: Reader, imports: number): Map<number, Item> {
  return new Map(
    reader.list((index) => {
      const start = reader.at;
      reader.sized();
      return [imports + index, item(start, reader.at)];
    }),
  );
}

function readSegments(reader: Reader): Segment[] {
  return reader.list(() => {
    const [mode, , address] = [reader.number(), reader.byte(), reader.number(), reader.byte()];
    if (mode !== 0) throw new Error('a data segment has no fixed address');
    const { length } = reader.sized();
    return { address, start: reader.at - length, end: reader.at };
  });
}

function readExports(reader: Reader, functions: Map<number, Item>): Map<string, Item> {
  const entries = reader.list((): [string, Item][] => {
    const [name, kind, exported] = [reader.name(), reader.byte(), functions.get(reader.number())];
    return kind === SymbolKind.function && exported ? [[name, exported]] : [];
  });
  return new Map(entries.flat());
}

/** Gives the item of each symbol that has one. It names the `functions`, and fills `data`. */
function readTable(
  linking: Reader,
  functions: Map<number, Item>,
  segments: Segment[],
  data: Item[],
): (Item | undefined)[] {
  linking.number();
  while (linking.byte() !== SYMBOL_TABLE) linking.sized();
  const reader = new Reader(linking.sized());
  return reader.list(() => {
    const [kind, flags] = [reader.byte(), reader.number()];
    const isDefined = (flags & UNDEFINED) === 0;
    if (kind !== SymbolKind.data) {
      const index = reader.number();
      const hasName = kind !== SymbolKind.section && (isDefined || (flags & EXPLICIT_NAME) !== 0);
      const name = hasName ? reader.name() : '';
      const named = kind === SymbolKind.function ? functions.get(index) : undefined;
      named?.names.push(name);
      return named;
    }
    const name = reader.name();
    if (!isDefined) return undefined;
    const [segment, offset, size] = [segments[reader.number()], reader.number(), reader.number()];
    // What begins as zeros is in no segment.
    if (!segment || segment.start + offset + size > segment.end) return undefined;
    const constant = {
      ...item(segment.start + offset, segment.start + offset + size),
      names: [name],
    };
    data.push(constant);
    return constant;
  });
}

/** Notes, for each of `owners`, the symbols that are written into its bytes. */
function link(reader: Reader, table: (Item | undefined)[], owners: Item[]): void {
  reader.number();
  const targets = new Map(
    reader.list(() => {
      const [kind, offset, symbol] = [reader.byte(), reader.number(), reader.number()];
      if (HAS_ADDEND.has(kind)) reader.number();
      return [offset, kind === TYPE_INDEX ? undefined : table[symbol]];
    }),
  );
  for (const owner of owners) {
    for (let offset = owner.start; offset < owner.end; offset++) {
      const target = targets.get(offset);
      if (target) owner.refersTo.add(target);
    }
  }
}
