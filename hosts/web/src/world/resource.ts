import type { Arguments } from '../bridge/arguments.js';
import { DisposableBase } from '../disposal.js';
import { AnyupError } from '../error.js';
import type { Core } from './core.js';

const forgotten = new FinalizationRegistry<() => void>((drop) => drop());

/** A value that lives in a world's memory. If it is never disposed of, the collector frees it. */
export abstract class WasmResource extends DisposableBase {
  /** @internal */
  readonly world: Core;
  readonly #slot: number;
  #drop: (() => void) | undefined;

  /** @internal */
  constructor(world: Core, slot: number, dropCall: string) {
    super();
    this.world = world;
    this.#slot = slot;
    this.#drop = dropper(new WeakRef(world), slot, dropCall);
    forgotten.register(this, this.#drop, this);
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#drop?.();
    this.#drop = undefined;
  }

  /**
   * Begins a call whose first argument it is.
   * @internal
   */
  args(): Arguments {
    if (!this.#drop) throw new AnyupError('disposed', 'this snapshot or view was disposed of');
    return this.world.args().number(this.#slot);
  }
}

function dropper(held: WeakRef<Core>, slot: number, call: string): () => void {
  return () => {
    const world = held.deref();
    if (world?.instance.isAlive) world.args().number(slot).call(call);
  };
}
