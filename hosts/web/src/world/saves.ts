import { SUBSYSTEMS } from '../bridge/parts.js';
import { AnyupError } from '../error.js';
import type { Handle } from '../geometry.js';
import { Lawns } from './lawns.js';
import { WasmResource } from './resource.js';

/** All that the later ticks of a world depend on. It shares that world's meshes, so it is cheap. */
export class Snapshot extends WasmResource {}

/** What came of going back to a snapshot or a save. */
export interface Restored {
  /** The names of the objects that were left out, because the level lacks their mesh. */
  missing: string[];
}

/** The changes that a game makes to a world, as text, for a replay or a lockstep peer. */
export interface Journal {
  /** The edits that were accepted before and during the last tick. */
  edits(): string;
  /**
   * Makes edits, in order, and gives the handles of what they add. To play their tick, then step.
   * If one is refused, those before it stay.
   */
  apply(edits: string): Handle[];
}

/** Rollback, saved games and lockstep. */
export class Saves extends Lawns {
  /** Its state now. Take it between ticks. */
  snapshot(): Snapshot {
    return new Snapshot(this, this.args().call('snapshot').number(), 'drop_snapshot');
  }

  /** Goes back or forward to a snapshot. Things that were removed come back under their old handles. */
  restore(snapshot: Snapshot): Restored {
    if (snapshot.world !== this) {
      throw new AnyupError('save', 'the snapshot is of another world; use `save` and `load`');
    }
    return { missing: snapshot.args().call('restore').texts() };
  }

  /** Its state at this call, as the text of a saved game. Every host of anyup can load that. */
  async save(): Promise<string> {
    const snapshot = this.snapshot();
    try {
      await this.instance.link('saves');
      return snapshot.args().call('save').text();
    } finally {
      snapshot.dispose();
    }
  }

  /** Loads a saved game. Build the level first, in any order. It loads the subsystems that it needs. */
  load(save: string): Promise<Restored> {
    return this.inTurn(async () => {
      await this.instance.link('saves');
      return this.withSubsystems(() => ({ missing: this.args().text(save).call('load').texts() }));
    });
  }

  /** Gives access to its edits. It loads every subsystem, since an edit may add anything. */
  async journal(): Promise<Journal> {
    await Promise.all([this.instance.link('saves'), this.use(...SUBSYSTEMS)]);
    return {
      edits: () => this.args().call('edits').text(),
      apply: (edits) => this.args().text(edits).call('apply').handles(),
    };
  }
}
