import type { Handle, Pose, Vec3 } from '../geometry.js';
import type { ChaseCameraSettings, FollowCameraSettings } from '../settings.generated.js';
import { Movers } from './movers.js';

/** What a camera shows. It looks along its own -Z. */
export interface View extends Pose {
  /** Its field of view from bottom to top, in degrees. */
  fov: number;
}

/** The cameras that follow walkers and racers. */
export class Cameras extends Movers {
  addFollowCamera(walker: Handle, settings: FollowCameraSettings = {}): Handle {
    return this.args().handle(walker).options(settings).call('add_follow_camera').handle();
  }

  addChaseCamera(racer: Handle, settings: ChaseCameraSettings = {}): Handle {
    return this.args().handle(racer).options(settings).call('add_chase_camera').handle();
  }

  /** The mover that a camera follows, unless that has been removed. */
  cameraTarget(camera: Handle): Handle | undefined {
    return this.args().handle(camera).call('camera_target').maybeHandle();
  }

  /** Has a camera blend over to another mover of the same kind. */
  setTarget(camera: Handle, target: Handle): void {
    this.args().handle(camera).handle(target).call('set_target');
  }

  /** Turns a follow camera to the right and upward, in degrees. It shows in the very next view. */
  look(camera: Handle, yaw: number, pitch: number): void {
    this.args().handle(camera).number(yaw).number(pitch).call('look');
  }

  /**
   * The way on the ground that a stick points on a follow camera's screen, for a walker's `toward`.
   * It stays steady through a hop between planets. Call it before every tick.
   */
  stick(camera: Handle, right: number, up: number, target?: Vec3): Vec3 {
    return this.args().handle(camera).number(right).number(up).call('stick').vector(target);
  }

  /** What a camera shows, a `share` (0 to 1) of the way through the last tick. */
  view(
    camera: Handle,
    share = 1,
    target: View = { position: [0, 0, 0], rotation: [0, 0, 0, 1], fov: 0 },
  ): View {
    const results = this.args().handle(camera).number(share).call('view');
    results.vector(target.position);
    results.rotation(target.rotation);
    target.fov = results.number();
    return target;
  }
}
