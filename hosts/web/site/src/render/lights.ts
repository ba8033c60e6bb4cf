import { DirectionalLight, Group, HemisphereLight, Quaternion, Vector3 } from 'three';

/** Where the sun stands, for someone whose up is +Y. */
const SUNWARD = new Vector3(-0.5, 0.8, 0.42).normalize();
/** Shadows fall within this many metres of the player. */
const SHADOW_REACH = 15;
const turn = new Quaternion();

/** A sun and a sky that go round with the player, so that no side of a planet is night. */
export class Lights extends Group {
  readonly sun = new DirectionalLight('#fff0dc', 2.3);
  readonly sky = new HemisphereLight('#cfd4ff', '#b070c0', 1.45);
  hasShadows = true;
  readonly #frame = new Quaternion();

  constructor() {
    super();
    const { shadow } = this.sun;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 5 * SHADOW_REACH,
    });
    Object.assign(shadow, { normalBias: 0.06, radius: 3, intensity: 0.85 });
    shadow.mapSize.setScalar(1024);
    this.add(this.sun, this.sun.target, this.sky);
  }

  follow(position: Vector3, up: Vector3): void {
    this.#frame.premultiply(turn.setFromUnitVectors(this.sky.position.normalize(), up)).normalize();
    this.sky.position.copy(up);
    this.sun.target.position.copy(position);
    this.sun.position
      .copy(SUNWARD)
      .applyQuaternion(this.#frame)
      .multiplyScalar(2 * SHADOW_REACH)
      .add(position);
  }
}
