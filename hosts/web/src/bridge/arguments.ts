import { AnyupError } from '../error.js';
import type { Capsule, Handle, QuatLike, Vec3Like } from '../geometry.js';
import type { Call, Instance } from './instance.js';
import { Results, ValueTag } from './results.js';

const encoder = new TextEncoder();
const FIRST_ROOM = 256;

/** What JavaScript may pass where a vector or a rotation belongs. */
type Parts = Partial<Record<'x' | 'y' | 'z' | 'w' | 'length' | number, number>> | null | undefined;

/**
 * Writes the arguments of a call into the module's memory, and then makes the call. The module
 * checks each one; `crates/anyup_web/src/wire` is its side, and gives the layout.
 */
export class Arguments {
  readonly #instance: Instance;
  readonly #results: Results;
  readonly #words = new Map<string, number>();
  /** The row of numbers in the module's memory. It is empty once that memory has grown. */
  #row: Float64Array = new Float64Array(0);
  #room = 0;
  #count = 0;
  /** How many buffers the module holds for the next call. */
  #buffers = 0;

  constructor(instance: Instance) {
    this.#instance = instance;
    this.#results = new Results(instance);
  }

  begin(): this {
    this.#count = 0;
    return this;
  }

  /** Lets go of the module's memory. */
  release(): void {
    this.#row = new Float64Array(0);
  }

  /** Makes the call. Read its results before the next one. */
  call(name: string): Results {
    return this.run(this.#instance.exports[name] as Call);
  }

  /** The same for an export that is at hand. A call of every tick spares the search by name. */
  run(call: Call): Results {
    this.#buffers = 0;
    return this.#results.begin(this.#instance.run(call));
  }

  number(value: number | undefined): this {
    const at = this.#advance(1);
    this.#row[at] = numeric(value);
    return this;
  }

  flag(value: boolean): this {
    return this.number(value ? 1 : 0);
  }

  handle(value: Handle): this {
    return this.number(value);
  }

  /** Writes whether an option is given. If it is, the caller writes it next. */
  given<T>(value: T | null | undefined): value is T {
    const isGiven = value !== undefined && value !== null;
    this.flag(isGiven);
    return isGiven;
  }

  maybeNumber(value: number | null | undefined): this {
    return this.given(value) ? this.number(value) : this;
  }

  vector(value: Vec3Like): this {
    const parts = value as Parts;
    const at = this.#advance(3);
    const row = this.#row;
    const isArray = parts?.length === 3;
    row[at] = numeric(isArray ? parts[0] : parts?.x);
    row[at + 1] = numeric(isArray ? parts[1] : parts?.y);
    row[at + 2] = numeric(isArray ? parts[2] : parts?.z);
    return this;
  }

  maybeVector(value: Vec3Like | null | undefined): this {
    return this.given(value) ? this.vector(value) : this;
  }

  rotation(value: QuatLike): this {
    const parts = value as Parts;
    if (parts?.length !== 4) return this.vector(value).number(parts?.w);
    return this.number(parts[0]).number(parts[1]).number(parts[2]).number(parts[3]);
  }

  maybeRotation(value: QuatLike | null | undefined): this {
    return this.given(value) ? this.rotation(value) : this;
  }

  capsule(value: Capsule): this {
    return this.vector(value.start).vector(value.end).number(value.radius);
  }

  /** It takes no iterator, which could call the world while this call is half written. */
  list<T>(items: ArrayLike<T>, write: (item: T) => unknown): this {
    if (typeof (items as Partial<ArrayLike<T>> | undefined)?.length !== 'number') {
      throw new AnyupError('invalid', 'a list must be an array, such as `[...iterator]`');
    }
    for (let i = 0; i < items.length; i++) {
      this.flag(true);
      write(items[i] as T);
    }
    return this.flag(false);
  }

  /** A {@link list} of handles, with no garbage. */
  handles(things: readonly Handle[]): this {
    for (let i = 0; i < things.length; i++) this.#pair(1, numeric(things[i]));
    return this.flag(false);
  }

  vectors(points: readonly Vec3Like[]): this {
    return this.list(points, (point) => this.vector(point));
  }

  bytes(value: ArrayBufferView): this {
    this.#reserve(value);
    return this.number(this.#buffers++);
  }

  floats(values: ArrayLike<number>): this {
    return this.bytes(values instanceof Float32Array ? values : Float32Array.from(values));
  }

  indices(values: ArrayLike<number>): this {
    return this.bytes(values instanceof Uint32Array ? values : Uint32Array.from(values));
  }

  text(value: string): this {
    return this.bytes(encoder.encode(value));
  }

  /** A name or a choice. Its text crosses only the first time. */
  word(value: string): this {
    return this.number(this.#indexOf(value));
  }

  /** Settings by name. Those that are `undefined` are left out. */
  options(options: object): this {
    for (const name in options) {
      const value: unknown = options[name as never];
      if (value !== undefined) this.#pair(1, this.#indexOf(name)).#value(value);
    }
    return this.flag(false);
  }

  #value(value: unknown): this {
    if (value === null) return this.number(ValueTag.unset);
    if (typeof value === 'boolean') return this.#pair(ValueTag.boolean, value ? 1 : 0);
    if (typeof value === 'number') return this.#pair(ValueTag.number, value);
    if (typeof value === 'string') return this.#pair(ValueTag.word, this.#indexOf(value));
    return this.number(ValueTag.vector).vector(value as Vec3Like);
  }

  #pair(first: number, second: number): this {
    const at = this.#advance(2);
    const row = this.#row;
    row[at] = first;
    row[at + 1] = second;
    return this;
  }

  #indexOf(word: string): number {
    return this.#words.get(word) ?? this.#teach(word);
  }

  #teach(word: string): number {
    this.#reserve(encoder.encode(word));
    const index = this.#instance.exports.learn_word();
    this.#words.set(word, index);
    return index;
  }

  #reserve({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const address = this.#instance.exports.reserve_bytes(byteLength);
    if (address === 0) throw new AnyupError('invalid', `there is no room for ${byteLength} bytes`);
    this.#instance.bytes(address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  }

  /** Makes room for `count` more numbers, and gives the index of the first. */
  #advance(count: number): number {
    const first = this.#count;
    if ((this.#count = first + count) > this.#row.length) this.#findRoom();
    return first;
  }

  #findRoom(): void {
    if (this.#count > this.#room) this.#room = Math.max(2 * this.#room, FIRST_ROOM);
    const start = this.#instance.exports.reserve_numbers(this.#room) >>> 3;
    this.#row = this.#instance.numbers.subarray(start, start + this.#room);
  }
}

/** What is not a number goes as NaN, which the module refuses by its name. */
function numeric(value: unknown): number {
  return typeof value === 'number' ? value : NaN;
}
