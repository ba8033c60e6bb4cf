import { AnyupError } from '../error.js';
import { compile, NEEDS, type Feature, type Part } from './parts.js';

interface Plumbing {
  memory: WebAssembly.Memory;
  reserve_numbers(count: number): number;
  reserve_bytes(count: number): number;
  learn_word(): number;
  report_panics(): void;
}

/** One instance of the WebAssembly module, which holds one world. */
export class Instance {
  #exports: (Plumbing & WebAssembly.Exports) | undefined;
  #end = new AnyupError('disposed', 'this world was disposed of');
  #numbers = new Float64Array(0);
  #floats = new Float32Array(0);
  readonly #parts = new Map<Part, Promise<unknown>>();

  static async create(): Promise<Instance> {
    const instance = new Instance();
    const panicked = (address: number, length: number) => {
      throw new AnyupError('module', new TextDecoder().decode(instance.bytes(address, length)));
    };
    const { exports } = await WebAssembly.instantiate(await compile('core'), {
      host: { panicked },
    });
    instance.#exports = exports as Plumbing & WebAssembly.Exports;
    instance.#exports.report_panics();
    return instance;
  }

  /** Links the parts that a kind of call needs. They share its memory. */
  async link(feature: Feature): Promise<void> {
    const linkPart = async (part: Part) => {
      const module = await compile(part);
      if (!this.#parts.has(part))
        this.#parts.set(part, WebAssembly.instantiate(module, { '': this.exports }));
      await this.#parts.get(part);
    };
    await Promise.all(NEEDS[feature].map(linkPart));
  }

  get isAlive(): boolean {
    return this.#exports !== undefined;
  }

  get exports(): Plumbing & WebAssembly.Exports {
    if (!this.#exports) throw new AnyupError(this.#end.code, this.#end.message);
    return this.#exports;
  }

  /** All of its memory. The array is of no use once that has grown. */
  get numbers(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.exports.memory.buffer);
    return this.#numbers;
  }

  /** The same, as 32-bit floats. */
  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.exports.memory.buffer);
    return this.#floats;
  }

  bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length);
  }

  /** Runs a call whose arguments are in place, and gives the index of its result in `numbers`. */
  run(name: string): number {
    const call = this.exports[name] as () => number;
    try {
      return call() >>> 3;
    } catch (cause) {
      // The call stopped halfway, so nothing in the instance can be trusted.
      const why = cause instanceof AnyupError ? cause.message : 'it may have run out of memory';
      this.#end = new AnyupError('module', `this world has stopped working: ${why}`, { cause });
      this.release();
      throw this.#end;
    }
  }

  /** Lets the garbage collector have all of its memory. */
  release(): void {
    this.#exports = undefined;
    this.#numbers = new Float64Array(0);
    this.#floats = new Float32Array(0);
  }
}
