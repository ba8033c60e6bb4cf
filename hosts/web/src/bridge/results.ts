import { AnyupError, type ErrorCode } from '../error.js';
import type { Capsule, Handle, Quat, SettingValue, Vec3 } from '../geometry.js';
import type { Instance } from './instance.js';
import type { Subsystem } from './parts.js';

const decoder = new TextDecoder();

/** The number that comes before a setting's value. */
export const ValueTag = { unset: 0, boolean: 1, number: 2, vector: 3, word: 4 } as const;

/** Reads the result of the last call, one value after another. */
export class Results {
  readonly #instance: Instance;
  #next = 0;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  /** Throws if the call failed, which an odd address says. */
  begin(address: number): this {
    this.#next = address >>> 3;
    if (address & 1) throw this.#failure();
    return this;
  }

  number(): number {
    return this.#instance.numbers[this.#next++] as number;
  }

  /** Also whether an option has a value, or a list another item. */
  flag(): boolean {
    return this.number() !== 0;
  }

  handle(): Handle {
    return this.number() as Handle;
  }

  maybeNumber(): number | undefined {
    return this.flag() ? this.number() : undefined;
  }

  maybeHandle(): Handle | undefined {
    return this.maybeNumber() as Handle | undefined;
  }

  /** One of `words`, by its index. */
  among<Word>(words: readonly Word[]): Word {
    return words[this.number()] as Word;
  }

  /** Copies the next `count` numbers into `target`, from the index `first` on. */
  into<T extends Record<number, number>>(target: T, first: number, count: number): T {
    const numbers = this.#instance.numbers;
    const start = this.#next;
    for (let i = 0; i < count; i++) target[first + i] = numbers[start + i] as number;
    this.#next += count;
    return target;
  }

  vector(target: Vec3 = [0, 0, 0]): Vec3 {
    return this.into(target, 0, 3);
  }

  maybeVector(target?: Vec3): Vec3 | undefined {
    return this.flag() ? this.vector(target) : undefined;
  }

  rotation(target: Quat = [0, 0, 0, 1]): Quat {
    return this.into(target, 0, 4);
  }

  capsule(): Capsule<Vec3> {
    return { start: this.vector(), end: this.vector(), radius: this.number() };
  }

  list<T>(read: (results: this) => T): T[] {
    const items = [];
    while (this.flag()) items.push(read(this));
    return items;
  }

  handles(): Handle[] {
    return this.list(() => this.handle());
  }

  texts(): string[] {
    return this.list(() => this.text());
  }

  text(): string {
    return decoder.decode(this.#borrow());
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return this.#borrow().slice();
  }

  floats(): Float32Array {
    return new Float32Array(this.bytes().buffer);
  }

  indices(): Uint32Array {
    return new Uint32Array(this.bytes().buffer);
  }

  /** Copies floats that the module keeps into `target`, and allocates nothing. */
  floatsInto(target: Float32Array): void {
    const first = this.number() >>> 2;
    const count = Math.min(this.number() >>> 2, target.length);
    const floats = this.#instance.floats;
    for (let i = 0; i < count; i++) target[i] = floats[first + i] as number;
  }

  value(): SettingValue {
    switch (this.number()) {
      case ValueTag.boolean:
        return this.flag();
      case ValueTag.number:
        return shortest(this.number());
      case ValueTag.vector:
        return this.vector().map(shortest) as Vec3;
      case ValueTag.word:
        return this.text();
      default:
        return null;
    }
  }

  #failure(): AnyupError {
    const [code, message] = [this.text() as ErrorCode, this.text()];
    return new AnyupError(code, message, { missing: this.texts() as Subsystem[] });
  }

  #borrow(): Uint8Array<ArrayBuffer> {
    return this.#instance.bytes(this.number(), this.number());
  }
}

/** The shortest decimal that is the same 32-bit float: 0.4, and not 0.4000000059604645. */
export function shortest(float: number): number {
  for (let digits = 1; digits <= 9 && !Number.isInteger(float); digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}
