import { AnyupError } from '../error.js';
import { compile, NEEDS, type Feature, type Part } from './parts.js';

interface Plumbing {
  memory: WebAssembly.Memory;
  reserve_numbers(count: number): number;
  reserve_bytes(count: number): number;
  learn_word(): number;
  report_panics(): void;
  step: Call;
  control: Call;
  poses: Call;
}

/** An export that takes its arguments from the module's memory, and gives the address of its result. */
export type Call = () => number;

type Exports = Plumbing & Record<string, unknown>;

/** One instance of the WebAssembly module, which holds one world. */
export class Instance {
  #exports: Exports | undefined;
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
    instance.#exports = exports as unknown as Exports;
    instance.#exports.report_panics();
    return instance;
  }

  /** Links the parts that a kind of call needs. They share its memory. */
  async link(feature: Feature): Promise<void> {
    const linkPart = async (part: Part) => {
      const module = await compile(part);
      if (!this.#parts.has(part))
        this.#parts.set(
          part,
          WebAssembly.instantiate(module, { '': this.exports as WebAssembly.ModuleImports }),
        );
      await this.#parts.get(part);
    };
    await Promise.all(NEEDS[feature].map(linkPart));
  }

  get isAlive(): boolean {
    return this.#exports !== undefined;
  }

  get exports(): Exports {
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

  /** Runs a call whose arguments are in place, and gives the address of its result. */
  run(call: Call): number {
    try {
      return call();
    } catch (cause) {
      throw this.#stop(cause);
    }
  }

  /** Lets the garbage collector have all of its memory. */
  release(): void {
    this.#exports = undefined;
    this.#parts.clear();
    this.#numbers = new Float64Array(0);
    this.#floats = new Float32Array(0);
  }

  /** A call stopped halfway, so nothing in the instance can be trusted. */
  #stop(cause: unknown): AnyupError {
    const why = cause instanceof AnyupError ? cause.message : 'it may have run out of memory';
    this.#end = new AnyupError('module', `this world has stopped working: ${why}`, { cause });
    this.release();
    return this.#end;
  }
}
