import type { Part } from '../../src/bridge/parts.js';
import { list, number, SectionId, sized, type Section } from './binary.js';
import type { Item, Segment, Symbols } from './symbols.js';

/** A gap of this many bytes costs less to fill than to begin a new segment after. */
const SHORT_GAP = 6;
const [ACTIVE, I32_CONST, END] = [0, 0x41, 0x0b];

/**
 * Takes out of the data section's `payload` the constants that the core cannot reach, and leaves
 * zeros there. Gives a data section for each other part, which puts back its own as it is linked.
 */
export function cutConstants(
  payload: Uint8Array,
  { data, segments }: Symbols,
  parts: Map<Item, Part>,
): Map<Part, Section> {
  // The first segment is the one that is only read.
  const constants = segments[0];
  if (!constants) throw new Error('the module has no constants');
  const owners = ownersOfBytes(
    data.filter(({ end }) => end <= constants.end),
    parts,
  );
  const original = Uint8Array.from(payload);
  const runs = new Map<Part, Omit<Segment, 'address'>[]>();
  owners.forEach((part, offset) => {
    if (part === 'core') return;
    payload[offset] = 0;
    if (part === 'none') return;
    const own = runs.get(part) ?? [];
    const last = own.at(-1);
    if (last && offset - last.end <= SHORT_GAP) last.end = offset + 1;
    else runs.set(part, [...own, { start: offset, end: offset + 1 }]);
  });
  const segment = ({ start, end }: Omit<Segment, 'address'>) => {
    const address = number(constants.address + start - constants.start);
    return Buffer.concat([
      Uint8Array.of(ACTIVE, I32_CONST, ...address, END),
      sized(original.subarray(start, end)),
    ]);
  };
  return new Map(
    [...runs].map(([part, own]) => [
      part,
      { id: SectionId.data, name: '', payload: list(own.map(segment)) },
    ]),
  );
}

/** Strings may share bytes. Those that two parts share stay in the core, as do those of no symbol. */
function ownersOfBytes(constants: Item[], parts: Map<Item, Part>): (Part | 'none')[] {
  const owners: (Part | 'none')[] = [];
  for (const constant of constants) {
    const part = parts.get(constant);
    for (let offset = constant.start; offset < constant.end; offset++) {
      const earlier = owners[offset] ?? 'none';
      owners[offset] = !part || part === earlier ? earlier : earlier === 'none' ? part : 'core';
    }
  }
  return owners;
}
