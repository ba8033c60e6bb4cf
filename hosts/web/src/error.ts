import type { Subsystem } from './bridge/parts.js';

/**
 * What sort of thing went wrong.
 *
 * | code | cause |
 * |---|---|
 * | `invalid` | an argument or an option is out of range, of the wrong type, or unknown |
 * | `stale` | the handle's thing was removed, or was never in this world |
 * | `wrongKind` | the call is for another kind of thing |
 * | `level` | a scene file or a model is missing or damaged |
 * | `noRoute` | no route for a race was found on the ground |
 * | `save` | a save is damaged, or is of another level |
 * | `notLoaded` | the call needs a subsystem that the world does not `use` |
 * | `disposed` | the world, the snapshot or the view was disposed of |
 * | `module` | the WebAssembly module could not be loaded, or ran out of memory |
 */
export type ErrorCode =
  | 'invalid'
  | 'stale'
  | 'wrongKind'
  | 'level'
  | 'noRoute'
  | 'save'
  | 'notLoaded'
  | 'disposed'
  | 'module';

/** Why anyup refused a call. Unless its code is `module`, the world is as it was. */
export class AnyupError extends Error {
  override readonly name = 'AnyupError';
  /** With the code `notLoaded`, the subsystems to `use`. */
  readonly missing: readonly Subsystem[];

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & { missing?: readonly Subsystem[] },
  ) {
    super(message, options);
    this.missing = options?.missing ?? [];
  }
}
