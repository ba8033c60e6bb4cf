import { AnyupError } from '../error.js';
import { POSE_LENGTH, type Handle, type Pose, type QuatLike, type Vec3Like } from '../geometry.js';
import { Core } from './core.js';

/** What a handle names. An object is ground, a field, a lawn, a trigger, or any mix of them. */
export type Kind = 'object' | 'walker' | 'racer' | 'prop' | 'camera' | 'race';

/** What can be done to a thing of any kind. */
export class Things extends Core {
  /** Every thing, from the oldest on. */
  things(): Handle[] {
    return this.args().call('things').handles();
  }

  kind(thing: Handle): Kind {
    return this.args().handle(thing).call('kind').text() as Kind;
  }

  /** Whether a handle names something that is still here. */
  contains(thing: Handle): boolean {
    return this.args().handle(thing).call('contains').flag();
  }

  /** The mover of this name, or else the oldest object that has it. */
  find(name: string): Handle | undefined {
    return this.args().text(name).call('find').maybeHandle();
  }

  /** The name of a mover or an object. */
  name(thing: Handle): string {
    return this.args().handle(thing).call('name').text();
  }

  /** Its place in the order of creation. Unlike its handle, that is the same for every peer. */
  id(thing: Handle): number {
    return this.args().handle(thing).call('id').number();
  }

  /** Removes anything, with the objects that hang from it. */
  remove(thing: Handle): void {
    this.args().handle(thing).call('remove');
  }

  isPaused(thing: Handle): boolean {
    return this.args().handle(thing).call('is_paused').flag();
  }

  /** Stops anything, or lets it go on as it was. */
  setPaused(thing: Handle, paused: boolean): void {
    this.args().handle(thing).flag(paused).call('set_paused');
  }

  /**
   * Puts a mover or an object somewhere now. It touches nothing on the way, and arrives at rest.
   * With no `rotation`, a mover keeps its own, and an object is turned as it was when it was added.
   */
  teleport(thing: Handle, position: Vec3Like, rotation?: QuatLike): void {
    this.args().handle(thing).vector(position).maybeRotation(rotation).call('teleport');
  }

  /** Where a walker's feet, another mover's centre or an object is. It fills `target`, if given one. */
  pose(thing: Handle, target: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] }): Pose {
    const results = this.args().handle(thing).call('pose');
    results.vector(target.position);
    results.rotation(target.rotation);
    return target;
  }

  /**
   * Where to draw some movers, objects and cameras, a `share` (0 to 1) of the way through the last
   * tick: seven numbers for each, `x y z` and then a quaternion. Those of a thing that has been
   * removed are NaN. Given a `target`, it allocates nothing.
   */
  poses(
    things: readonly Handle[],
    share = 1,
    target: Float32Array = new Float32Array(POSE_LENGTH * things.length),
  ): Float32Array {
    if (target.length < POSE_LENGTH * things.length) {
      throw new AnyupError('invalid', `\`target\` has no room for ${things.length} poses`);
    }
    const results = this.args().number(share).handles(things).run(this.instance.exports.poses);
    return results.into(target, 0, POSE_LENGTH * things.length);
  }
}
