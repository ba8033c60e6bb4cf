import { AnyupError, World, type Level } from 'anyup';
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';

export const GRAVITIES = {
  file: 'As the file says',
  directional: 'Straight down',
  point: 'Toward its origin',
  surface: 'Toward its surface',
} as const;

/** A visitor's model, and how they want to play it. */
export interface OwnLevel {
  /** The model's own name among `files`. */
  name: string;
  files: Record<string, Blob>;
  gravity: keyof typeof GRAVITIES;
  scale: number;
  mode: 'walk' | 'race';
}

/** A model outside these sizes, in metres, is scaled to `ROOMY`. */
const [TINY, VAST, ROOMY] = [10, 20_000, 50];
/** So is a planet that is larger than this, on which a walker would not see that it is one. */
const VAST_PLANET = 150;
/** A shape is taken for a planet if it has less than this many times the area of a ball of its volume. */
const PLANET_ROUNDNESS = 2;

/** Reads the model among `chosen`, and guesses how to play it. The others are files that it may name. */
export async function inspect(chosen: File[]): Promise<OwnLevel> {
  const model = chosen.find(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (!model)
    throw new AnyupError(
      'level',
      `${chosen[0]?.name ?? 'this'}: give a .glb, or a .gltf with its files`,
    );
  const files = Object.fromEntries(chosen.map((file) => [file.name, file]));
  const { world, level } = await World.open({ name: model.name, data: model, files });
  try {
    const { box, volume, area } = measure(world, level);
    if (box.isEmpty())
      throw new AnyupError('level', `${model.name}: it has no triangles to stand on`);
    const longest = Math.max(...box.getSize(new Vector3()));
    const isMadeForIt =
      level.movers.length > 0 ||
      level.objects.some(({ handle }) =>
        world.settings(handle).some(({ name }) => name === 'field'),
      );
    const isPlanet = volume > 0 && area < PLANET_ROUNDNESS * Math.cbrt(36 * Math.PI * volume ** 2);
    return {
      name: model.name,
      files,
      gravity: isPlanet && !isMadeForIt ? 'surface' : 'file',
      scale:
        isMadeForIt || (longest > TINY && longest < (isPlanet ? VAST_PLANET : VAST))
          ? 1
          : Number((ROOMY / longest).toPrecision(1)),
      mode: level.race && !level.movers.some(({ kind }) => kind === 'walker') ? 'race' : 'walk',
    };
  } finally {
    world.dispose();
  }
}

/** The box round a level, the area of its triangles, and the volume that they close off. */
export function measure(world: World, level: Level): { box: Box3; area: number; volume: number } {
  const box = new Box3();
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  const sum = { volume: 0, area: 0, normal: new Vector3() };
  for (const { handle } of level.objects) {
    const { position, rotation } = world.pose(handle);
    const matrix = new Matrix4().compose(
      new Vector3(...position),
      new Quaternion(...rotation),
      new Vector3(1, 1, 1),
    );
    for (const { positions, indices } of world.meshes(handle)) {
      for (let i = 0; i < indices.length; i += 3) {
        [a, b, c].forEach((corner, k) =>
          box.expandByPoint(
            corner.fromArray(positions, 3 * (indices[i + k] ?? 0)).applyMatrix4(matrix),
          ),
        );
        const normal = b.sub(a).cross(c.sub(a));
        sum.volume += a.dot(normal) / 6;
        sum.area += normal.length() / 2;
        sum.normal.add(normal);
      }
    }
  }
  return { box, area: sum.area, volume: sum.volume - box.getCenter(a).dot(sum.normal) / 6 };
}
