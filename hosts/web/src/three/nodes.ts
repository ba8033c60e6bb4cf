import {
  InterpolateDiscrete,
  Matrix4,
  PropertyBinding,
  Vector3,
  type AnimationClip,
  type BatchedMesh,
  type InstancedMesh,
  type KeyframeTrack,
  type Line,
  type LineLoop,
  type LineSegments,
  type Mesh,
  type Object3D,
} from 'three';
import type { HostNode, NodeGeometry, NodeKeys } from '../world/nodes.js';

/** What `GLTFLoader` gives. */
export interface LoadedGltf {
  scene: Object3D;
  animations?: AnimationClip[];
  userData?: Record<string, unknown>;
  parser?: {
    associations: ReadonlyMap<unknown, { nodes?: number; primitives?: number } | undefined>;
  };
}

/** A node, and the objects that it was read from: its own, and those that draw its geometry. */
export interface Source {
  node: HostNode;
  object: Object3D;
  drawables: Object3D[];
}

/** Any object, which says by its flags what it is. */
type Any = Object3D &
  Partial<
    Pick<Mesh, 'isMesh'> &
      Pick<BatchedMesh, 'isBatchedMesh'> &
      Pick<InstancedMesh, 'isInstancedMesh'> &
      Pick<Line, 'isLine'> &
      Pick<LineSegments, 'isLineSegments'> &
      Pick<LineLoop, 'isLineLoop'>
  >;

/** A tree as it is now, each node after its parent. The root's matrix is its matrix in the world. */
export function readTree({ scene, animations = [], parser }: LoadedGltf): Source[] {
  scene.updateWorldMatrix(true, false);
  scene.updateMatrixWorld(true);
  // The loader makes a child of each primitive of a node that has several.
  const isPrimitive = (child: Object3D) => {
    const origin = parser?.associations.get(child);
    return (
      origin?.primitives !== undefined && origin.nodes === undefined && child.children.length === 0
    );
  };
  const sources: Source[] = [];
  const visit = (object: Object3D, parent?: number) => {
    const drawables = [object, ...object.children.filter(isPrimitive)].filter(isDrawable);
    const { name, ...properties } = object.userData;
    const node: HostNode = {
      name: typeof name === 'string' ? name : object.name,
      parent,
      matrix: (parent === undefined ? object.matrixWorld : object.matrix).elements,
      properties: plain(properties),
      geometry: drawables.map(readGeometry),
      instances: instancesOf(drawables[0]),
    };
    const index = sources.push({ node, object, drawables }) - 1;
    for (const child of object.children) if (!isPrimitive(child)) visit(child, index);
  };
  visit(scene);
  addKeys(sources, animations);
  return sources;
}

/** A warning for each thing in a tree that {@link readTree} cannot read. */
export function unreadIn({ scene, userData = {} }: LoadedGltf): string[] {
  const warnings: string[] = [];
  const checkGravity = (name: string, { gltfExtensions }: Record<string, unknown>) => {
    if (gltfExtensions instanceof Object && 'OMI_physics_gravity' in gltfExtensions) {
      warnings.push(
        `${name}: its OMI_physics_gravity is left out; to keep it, give the file to \`world.addLevel\``,
      );
    }
  };
  checkGravity('the file', userData);
  scene.traverse((object: Any) => {
    const name = JSON.stringify(object.name);
    checkGravity(name, object.userData);
    if (object.isBatchedMesh)
      warnings.push(`${name}: a BatchedMesh is not solid; use an InstancedMesh or plain meshes`);
  });
  return warnings;
}

/** The properties that could be anyup's. A game keeps all sorts of things in `userData`. */
export function plain(properties: object): Record<string, unknown> {
  const simple = (value: unknown, depth: number): unknown => {
    if (typeof value !== 'object')
      return ['string', 'number', 'boolean'].includes(typeof value) ? value : undefined;
    if (Array.isArray(value))
      return depth > 0 ? value.map((item) => simple(item, depth - 1)) : undefined;
    return (value as Partial<Vector3> | null)?.isVector3 ? (value as Vector3).toArray() : undefined;
  };
  return Object.fromEntries(
    Object.entries(properties).map(([key, value]) => [key, simple(value, 2)]),
  );
}

function isDrawable(object: Any): object is Any & (Mesh | Line) {
  return (
    Boolean(object.isMesh ?? object.isLine) &&
    !object.isBatchedMesh &&
    (object as Mesh).geometry.hasAttribute('position')
  );
}

function readGeometry(object: Any & (Mesh | Line)): NodeGeometry {
  const { index, drawRange } = object.geometry;
  const vertices = object.geometry.getAttribute('position');
  const paint = object.geometry.hasAttribute('color')
    ? object.geometry.getAttribute('color')
    : undefined;
  const positions = new Float32Array(3 * vertices.count);
  const colors = new Float32Array(paint ? positions.length : 0);
  const vector = new Vector3();
  for (let i = 0; i < vertices.count; i++) {
    // A mesh's vertex is where its skin and its morph targets put it.
    if (object.isMesh) (object as Mesh).getVertexPosition(i, vector);
    else vector.fromBufferAttribute(vertices, i);
    vector.toArray(positions, 3 * i);
    if (paint) vector.fromBufferAttribute(paint, i).toArray(colors, 3 * i);
  }
  const length = Math.min(drawRange.count, (index ?? vertices).count - drawRange.start);
  const corners = Uint32Array.from(
    { length },
    (_, i) => index?.getX(drawRange.start + i) ?? drawRange.start + i,
  );
  return object.isMesh
    ? { positions, colors, triangles: corners.subarray(0, length - (length % 3)), lines: [] }
    : { positions, colors, triangles: [], lines: segmentsOf(object, [...corners]) };
}

function segmentsOf(line: Any, corners: number[]): number[] {
  if (line.isLineSegments) return corners.slice(0, corners.length - (corners.length % 2));
  const path = line.isLineLoop ? [...corners, ...corners.slice(0, 1)] : corners;
  return path.slice(1).flatMap((end, i) => [path[i] as number, end]);
}

function instancesOf(object: Any | undefined): number[][] | undefined {
  if (!object?.isInstancedMesh) return undefined;
  const { count, instanceMatrix } = object as InstancedMesh;
  return Array.from(
    { length: count },
    (_, i) => new Matrix4().fromArray(instanceMatrix.array, 16 * i).elements,
  );
}

/** Of the tracks that change one property of one node, the first that moves it is played. */
function addKeys(sources: Source[], clips: AnimationClip[]): void {
  const nodes = new Map(
    sources.flatMap(({ node, object }) => [
      [object.name, node],
      [object.uuid, node],
    ]),
  );
  for (const { tracks, duration } of clips) {
    for (const track of tracks.filter(moves)) {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const node = nodes.get(nodeName);
      if (node && propertyName === 'position') node.positionKeys ??= keysOf(track, duration, 3);
      if (node && propertyName === 'quaternion') node.rotationKeys ??= keysOf(track, duration, 4);
    }
  }
}

function moves(track: KeyframeTrack): boolean {
  const width = track.getValueSize();
  return track.values.some((value, i) => value !== track.values[i % width]);
}

function keysOf(track: KeyframeTrack, seconds: number, width: number): NodeKeys {
  const stepped = track.getInterpolation() === InterpolateDiscrete ? 'step' : 'linear';
  const interpolation = track.getValueSize() === 3 * width ? 'cubic' : stepped;
  return { interpolation, seconds, times: track.times, values: track.values };
}
