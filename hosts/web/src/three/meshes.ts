import {
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ClampToEdgeWrapping,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  Quaternion,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector3,
  type ColorRepresentation,
  type Object3D,
} from 'three';
import type { Capsule, Handle, Vec3 } from '../geometry.js';
import type { MeshData, TextureData } from '../world/mesh-data.js';
import type { World } from '../world/world.js';

const WRAPS = {
  repeat: RepeatWrapping,
  mirror: MirroredRepeatWrapping,
  clamp: ClampToEdgeWrapping,
};
const ROUND_FACETS = 64;

/** One of `world.meshes(object)`, or `world.capsule(object)`, as a geometry. */
export function geometryOf(shape: MeshData | Capsule<Vec3>): BufferGeometry {
  if ('radius' in shape) return roundGeometry(shape);
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(shape.indices, 1));
  const attributes = [
    ['position', shape.positions, 3],
    ['normal', shape.normals, 3],
    ['uv', shape.uvs, 2],
    ['color', shape.colors, 3],
  ] as const;
  for (const [name, numbers, width] of attributes) {
    if (numbers.length > 0) geometry.setAttribute(name, new BufferAttribute(numbers, width));
  }
  return geometry;
}

function roundGeometry({ start, end, radius }: Capsule<Vec3>): BufferGeometry {
  const axis = new Vector3(...end).sub(new Vector3(...start));
  const middle = new Vector3(...start).addScaledVector(axis, 0.5);
  const geometry = new CapsuleGeometry(radius, axis.length(), ROUND_FACETS / 4, ROUND_FACETS);
  if (axis.lengthSq() > 0) {
    geometry.applyQuaternion(
      new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.normalize()),
    );
  }
  return geometry.translate(middle.x, middle.y, middle.z);
}

/** Makes meshes of a world's objects, and frees what it made. */
export class MeshMaker {
  readonly #world: World;
  readonly #textures = new Map<string, Texture>();
  readonly #made = new Map<Object3D, Mesh<BufferGeometry, MeshStandardMaterial>[]>();

  constructor(world: World) {
    this.#world = world;
  }

  /** An object in its own frame: with a model's own materials, or else in `color`. */
  make(object: Handle, color: ColorRepresentation): Group {
    const round = this.#world.capsule(object);
    const group = new Group();
    group.name = this.#world.name(object);
    const meshes = (round ? [round] : this.#world.meshes(object)).map((shape) => {
      const material =
        'radius' in shape
          ? new MeshStandardMaterial({ color })
          : this.#material(object, shape, color);
      const mesh = new Mesh(geometryOf(shape), material);
      mesh.castShadow = mesh.receiveShadow = true;
      group.add(mesh);
      return mesh;
    });
    this.#made.set(group, meshes);
    return group;
  }

  /** Frees those of `objects` that it made, or all that it did, and takes them out of the scene. */
  free(objects: Iterable<Object3D> = this.#made.keys()): void {
    for (const object of objects) {
      for (const { geometry, material } of this.#made.get(object) ?? []) {
        geometry.dispose();
        material.dispose();
      }
      if (this.#made.delete(object)) object.removeFromParent();
    }
    if (this.#textures.size === 0) return;
    const used = new Set([...this.#made.values()].flat().map(({ material }) => material.map));
    for (const [key, texture] of this.#textures) {
      if (used.has(texture)) continue;
      texture.dispose();
      this.#textures.delete(key);
    }
  }

  #material(
    object: Handle,
    { material, normals, colors, uvs }: MeshData,
    color: ColorRepresentation,
  ): MeshStandardMaterial {
    // Ground is solid from both sides, so it is drawn from both.
    const plain = {
      color,
      side: DoubleSide,
      flatShading: normals.length === 0,
      vertexColors: colors.length > 0,
    };
    if (!material) return new MeshStandardMaterial(plain);
    const { opacity, transparent, metalness, roughness, texture } = material;
    return new MeshStandardMaterial({
      ...plain,
      ...{ opacity, transparent, metalness, roughness },
      color: new Color().setRGB(...material.color),
      emissive: new Color().setRGB(...material.emissive),
      alphaTest: material.alphaCutoff,
      map: texture && uvs.length > 0 ? this.#texture(object, texture) : null,
    });
  }

  #texture(object: Handle, { image, mimeType, wrap, pixelated }: TextureData): Texture {
    const key = [image, ...wrap, pixelated].join();
    const texture = this.#textures.get(key) ?? new Texture();
    if (this.#textures.has(key)) return texture;
    this.#textures.set(key, texture);
    Object.assign(texture, {
      wrapS: WRAPS[wrap[0]],
      wrapT: WRAPS[wrap[1]],
      flipY: false,
      anisotropy: 8,
    });
    texture.colorSpace = SRGBColorSpace;
    if (pixelated) texture.magFilter = NearestFilter;
    const show = (picture: ImageBitmap | ImageData) => {
      texture.image = picture;
      texture.needsUpdate = true;
    };
    if ('createImageBitmap' in globalThis) {
      // An image that cannot be decoded leaves the material its plain colour.
      const white = () => new ImageData(new Uint8ClampedArray(4).fill(255), 1);
      const file = new Blob([this.#world.image(object, image)], { type: mimeType });
      const decoding = createImageBitmap(file, {
        premultiplyAlpha: 'none',
      });
      void decoding.catch(white).then(show);
    }
    return texture;
  }
}
