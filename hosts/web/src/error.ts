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
 * | `disposed` | the world, the snapshot or the view was disposed of |
 * | `module` | the WebAssembly module could not be loaded, or ran out of memory |
 */
export type ErrorCode =
  'invalid' | 'stale' | 'wrongKind' | 'level' | 'noRoute' | 'save' | 'disposed' | 'module';

/** Why anyup refused a call. Unless its code is `module`, the world is as it was. */
export class AnyupError extends Error {
  override readonly name = 'AnyupError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
