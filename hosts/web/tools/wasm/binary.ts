// The binary format of WebAssembly, as far as cutting a module needs it.

export const SectionId = { custom: 0, import: 2, export: 7, code: 10, data: 11 } as const;

export interface Section {
  id: number;
  /** That of a custom section, or nothing. */
  name: string;
  /** All that follows its size. */
  payload: Uint8Array;
}

const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error('the module ends too soon');
    return byte;
  }

  /** A number in LEB128 that is not negative. */
  number(): number {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      number += (byte & 127) * scale;
      if (byte < 128) return number;
    }
  }

  /** Bytes that follow their count. */
  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  name(): string {
    return new TextDecoder().decode(this.sized());
  }

  list<T>(read: (index: number) => T): T[] {
    return Array.from({ length: this.number() }, (_, index) => read(index));
  }
}

export function sectionsOf(module: Uint8Array): Section[] {
  const reader = new Reader(module.subarray(HEADER.length));
  const sections = [];
  while (!reader.isDone) {
    const [id, payload] = [reader.byte(), reader.sized()];
    sections.push({ id, payload, name: id === SectionId.custom ? new Reader(payload).name() : '' });
  }
  return sections;
}

export function moduleOf(sections: Section[]): Uint8Array {
  return Buffer.concat([
    HEADER,
    ...sections.flatMap(({ id, payload }) => [Uint8Array.of(id), sized(payload)]),
  ]);
}

/** A number that is not negative, in LEB128 that reads alike as signed and as unsigned. */
export function number(value: number): Uint8Array {
  return value < 64
    ? Uint8Array.of(value)
    : Uint8Array.of((value % 128) | 128, ...number(Math.floor(value / 128)));
}

export function sized(bytes: Uint8Array): Uint8Array {
  return Buffer.concat([number(bytes.length), bytes]);
}

export function list(items: Uint8Array[]): Uint8Array {
  return Buffer.concat([number(items.length), ...items]);
}
