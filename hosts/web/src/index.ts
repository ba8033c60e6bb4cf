/** Walkers, hover racers and grass for games in which any direction can be up. Begin with `World`. */

export { setModuleLoader } from './bridge/parts.js';
export { AnyupError, type ErrorCode } from './error.js';
export { POSE_LENGTH } from './geometry.js';
export { LawnView } from './world/lawn-view.js';
export { World, type WorldOptions } from './world/world.js';

export type { Feature, ModuleLoader, Part, Subsystem } from './bridge/parts.js';
export type {
  Capsule,
  Handle,
  Pose,
  Quat,
  QuatLike,
  SettingValue,
  Vec3,
  Vec3Like,
} from './geometry.js';
export type * from './settings.generated.js';
export type { View } from './world/cameras.js';
export type { TickHooks, TickStage } from './world/core.js';
export type { EventType, WorldEvent } from './world/events.js';
export type { FileData, LevelFiles, LevelSource } from './world/files.js';
export type { Hit } from './world/hit.js';
export type { Eye, Tile, TileListener } from './world/lawn-view.js';
export type { Arc, Blade, Clipping, Harvest, Rustle } from './world/lawns.js';
export type { Level, LevelMarker, LevelMover, LevelObject, LevelThing } from './world/level.js';
export type { MaterialData, MeshData, TextureData, Wrap } from './world/mesh-data.js';
export type { Motor, MotorState } from './world/motor.js';
export type { MoverState } from './world/mover-state.js';
export type {
  Action,
  Errand,
  PropOptions,
  RacerOptions,
  Start,
  WalkerOptions,
} from './world/movers.js';
export type { HostNode, NodeGeometry, NodeKeys, NodeLevel } from './world/nodes.js';
export type {
  GravityOptions,
  ObjectOptions,
  ObjectParts,
  Placement,
  ShapeOptions,
  Touch,
} from './world/objects.js';
export type { Filter } from './world/queries.js';
export type { RaceOptions, RaceState, RoutePoint, TrackOptions } from './world/races.js';
export type { Journal, Restored, Snapshot } from './world/saves.js';
export type { SettingGroup, SettingInfo } from './world/setting-groups.js';
export type { Standing } from './world/standing.js';
export type { Kind } from './world/things.js';
