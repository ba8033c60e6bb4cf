/** anyup for three.js: levels from any `Object3D`, eased objects and cameras, and grass. */

export { Grass, type GrassLook, type Wind } from './grass.js';
export type { LoadedGltf } from './nodes.js';
export { Stage, type LevelProperties } from './stage.js';
export { geometryOf } from './meshes.js';
