// anyup: walkers, hover racers and grass for games in which any direction can be up.
//
// Errors. Each call that can fail returns an AnyupStatus. After any but ANYUP_STATUS_OK, the world
// is as it was, and anyup_last_error() says why.
//
// Axes. Every point, direction, rotation, length and setting is in the axes and units that the world
// was created with. Times are in seconds, and angles in degrees.
//
// Pointers. A null pointer is refused, unless its count is 0 or the call says that it may be null.
// Any other pointer must be valid for its count. Text is UTF-8. Nothing that is passed in is kept.
//
// Lists. A call that fills a buffer always sets `count` to the length of the whole list. If that is
// more than `capacity`, it returns ANYUP_STATUS_SHORT_BUFFER.
//
// Threads. Any thread may use a world. Calls that take a const world may run at the same time as
// each other, but not as one that takes it without const. Different worlds share nothing, and shapes
// and snapshots never change. The caller's floating-point mode does not matter, and is left as it was.

#ifndef ANYUP_H
#define ANYUP_H

// Generated from crates/anyup_c by `scripts/host c`. Edit that, not this.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The places in one tile of an AnyupLawnArrays.
#define ANYUP_TILE 1024

// How a call went.
enum AnyupStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  ANYUP_STATUS_OK = 0,
  // A pointer that it needs is null.
  ANYUP_STATUS_NULL_POINTER = 1,
  // A handle's thing was removed, or this world never gave it out.
  ANYUP_STATUS_STALE_HANDLE = 2,
  // A handle names another kind of thing than the call is for.
  ANYUP_STATUS_WRONG_KIND = 3,
  // A number is not finite or is out of range, or the call makes no sense as things are.
  ANYUP_STATUS_BAD_VALUE = 4,
  // There is no setting, preset or thing of this name.
  ANYUP_STATUS_UNKNOWN_NAME = 5,
  // An index is past the end of its list.
  ANYUP_STATUS_BAD_INDEX = 6,
  // The buffer is too short. The count says how long it must be.
  ANYUP_STATUS_SHORT_BUFFER = 7,
  // A level or a save could not be read.
  ANYUP_STATUS_BAD_FILE = 8,
  // anyup has a bug. The world may be half changed, so destroy it.
  ANYUP_STATUS_PANIC = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupStatus AnyupStatus;
#else
typedef int32_t AnyupStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a handle names.
enum AnyupKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Ground, a field, a lawn, a trigger, or any mix of them.
  ANYUP_KIND_OBJECT = 0,
  ANYUP_KIND_WALKER = 1,
  ANYUP_KIND_RACER = 2,
  ANYUP_KIND_PROP = 3,
  ANYUP_KIND_CAMERA = 4,
  ANYUP_KIND_RACE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupKind AnyupKind;
#else
typedef int32_t AnyupKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The move that a walker is in.
enum AnyupMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It walks, jumps or falls. A racer and a prop are always in this.
  ANYUP_MODE_WALK = 0,
  ANYUP_MODE_DASH = 1,
  ANYUP_MODE_GLIDE = 2,
  ANYUP_MODE_HANG = 3,
  ANYUP_MODE_PULL_UP = 4,
  ANYUP_MODE_CLIMB = 5,
  ANYUP_MODE_SWIM = 6,
  // A move of the game's own.
  ANYUP_MODE_OWN = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupMode AnyupMode;
#else
typedef int32_t AnyupMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a walker's errand is going.
enum AnyupProgress
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no errand.
  ANYUP_PROGRESS_NONE = 0,
  ANYUP_PROGRESS_MOVING = 1,
  ANYUP_PROGRESS_ARRIVED = 2,
  // It found no way, and goes to the nearest place that it can reach.
  ANYUP_PROGRESS_UNREACHABLE = 3,
  ANYUP_PROGRESS_FALLING = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupProgress AnyupProgress;
#else
typedef int32_t AnyupProgress;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of value that a setting takes.
enum AnyupSettingKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The number 0 or 1.
  ANYUP_SETTING_KIND_BOOL = 0,
  ANYUP_SETTING_KIND_NUMBER = 1,
  // A whole number.
  ANYUP_SETTING_KIND_INTEGER = 2,
  // A whole number with a bit for each of 32 layers.
  ANYUP_SETTING_KIND_LAYERS = 3,
  ANYUP_SETTING_KIND_VECTOR = 4,
  // One of some words.
  ANYUP_SETTING_KIND_CHOICE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupSettingKind AnyupSettingKind;
#else
typedef int32_t AnyupSettingKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The axes and units of a world. A mover faces the forward axis, and stands along the up axis.
enum AnyupAxes
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Right-handed, in metres: +X is right, +Y up and -Z forward. Fronts run anticlockwise.
  ANYUP_AXES_GLTF = 0,
  // Left-handed, in metres: +X is right, +Y up and +Z forward. Fronts run clockwise.
  ANYUP_AXES_UNITY = 1,
  // Left-handed, in centimetres: +X is forward, +Y right and +Z up. Fronts run anticlockwise.
  ANYUP_AXES_UNREAL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupAxes AnyupAxes;
#else
typedef int32_t AnyupAxes;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an object's field pulls toward. A shape that is round is so about the object's up axis.
enum AnyupGravity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no field.
  ANYUP_GRAVITY_NONE = 0,
  // Its origin, as the centre of the largest planet that fits in its shape.
  ANYUP_GRAVITY_POINT = 1,
  // Its own down. The range is measured from a box of `size`.
  ANYUP_GRAVITY_DIRECTIONAL = 2,
  // The nearest point of its own shape, smoothed over `radius`, or over 2 m if that is 0.
  ANYUP_GRAVITY_SURFACE = 3,
  // A box of `size`.
  ANYUP_GRAVITY_BOX = 4,
  // A capsule of `radius`, which is `height` from tip to tip.
  ANYUP_GRAVITY_CAPSULE = 5,
  // A cylinder of `radius` and `height`.
  ANYUP_GRAVITY_CYLINDER = 6,
  // A cone of `radius` and `height`.
  ANYUP_GRAVITY_CONE = 7,
  // A flat disc of `radius`.
  ANYUP_GRAVITY_DISC = 8,
  // A ring of `radius`, with a tube of `tube_radius`.
  ANYUP_GRAVITY_TORUS = 9,
  // The line through `points`.
  ANYUP_GRAVITY_CURVE = 10,
  // The line through `points` and back to the first.
  ANYUP_GRAVITY_LOOP = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupGravity AnyupGravity;
#else
typedef int32_t AnyupGravity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What anyup_act does with its vector.
enum AnyupPush
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Throws it at this velocity, relative to its ground.
  ANYUP_PUSH_LAUNCH = 0,
  // Sets its velocity.
  ANYUP_PUSH_VELOCITY = 1,
  // Adds to its velocity.
  ANYUP_PUSH_SHOVE = 2,
  // Makes its speed along this velocity equal to it, and gives a walker its air jumps back.
  ANYUP_PUSH_BOUNCE = 3,
  // Speeds it up by this acceleration for one tick.
  ANYUP_PUSH_ACCELERATE = 4,
  // Moves a walker at this velocity for one tick, on top of its own move: wind, or root motion.
  ANYUP_PUSH_DRIFT = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupPush AnyupPush;
#else
typedef int32_t AnyupPush;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a walker does by itself.
enum AnyupErrand
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing: the game steers it.
  ANYUP_ERRAND_NONE = 0,
  // Goes after the target.
  ANYUP_ERRAND_CHASE = 1,
  // Keeps away from the target.
  ANYUP_ERRAND_FLEE = 2,
  // Goes to the one point.
  ANYUP_ERRAND_GO_TO = 3,
  // Goes round the points.
  ANYUP_ERRAND_PATROL = 4,
  // Strolls within the radius of the one point.
  ANYUP_ERRAND_WANDER = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupErrand AnyupErrand;
#else
typedef int32_t AnyupErrand;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The stages of a tick, in their order.
enum AnyupStage
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Ground, fields and triggers move.
  ANYUP_STAGE_OBJECTS = 0,
  // Agents and drivers choose their input.
  ANYUP_STAGE_STEER = 1,
  // Walkers, racers and props step.
  ANYUP_STAGE_MOVE = 2,
  // Solid movers are parted.
  ANYUP_STAGE_PART = 3,
  // Laps are counted, and fallen ships are put back.
  ANYUP_STAGE_RACE = 4,
  // Blades bend and are cut.
  ANYUP_STAGE_GRASS = 5,
  // Triggers see who came and went.
  ANYUP_STAGE_TRIGGERS = 6,
  // Cameras follow.
  ANYUP_STAGE_CAMERAS = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupStage AnyupStage;
#else
typedef int32_t AnyupStage;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of an AnyupValue counts.
enum AnyupValueKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `number`, which also serves for a whole number, for layers, and as 0 or 1 for no or yes.
  ANYUP_VALUE_KIND_NUMBER = 0,
  // `vector`.
  ANYUP_VALUE_KIND_VECTOR = 1,
  // `word`.
  ANYUP_VALUE_KIND_WORD = 2,
  // None: an optional setting that is not given.
  ANYUP_VALUE_KIND_UNSET = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupValueKind AnyupValueKind;
#else
typedef int32_t AnyupValueKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event is of. A later version may add more.
enum AnyupEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It came down on the ground.
  ANYUP_EVENT_KIND_LANDED = 0,
  // It left the ground.
  ANYUP_EVENT_KIND_LEFT_GROUND = 1,
  // It jumped.
  ANYUP_EVENT_KIND_JUMPED = 2,
  // It began a dash.
  ANYUP_EVENT_KIND_DASHED = 3,
  // It ran into a wall. For a prop, it hit anything.
  ANYUP_EVENT_KIND_HIT_WALL = 4,
  // Its head met something.
  ANYUP_EVENT_KIND_HIT_CEILING = 5,
  // It presses on a wall or a ceiling. This comes in every tick that it does.
  ANYUP_EVENT_KIND_PUSHED = 6,
  // A spring threw it.
  ANYUP_EVENT_KIND_BOUNCED = 7,
  // Another field has it now, or none does.
  ANYUP_EVENT_KIND_CHANGED_FIELD = 8,
  // It began or ended a move, such as climbing.
  ANYUP_EVENT_KIND_CHANGED_MODE = 9,
  // It is squeezed into less room than it needs.
  ANYUP_EVENT_KIND_CRUSHED = 10,
  // It is on a boost pad.
  ANYUP_EVENT_KIND_ON_PAD = 11,
  // It lost health.
  ANYUP_EVENT_KIND_DAMAGED = 12,
  // It lost the last of its health.
  ANYUP_EVENT_KIND_WRECKED = 13,
  // A prop stopped moving.
  ANYUP_EVENT_KIND_CAME_TO_REST = 14,
  // It touched another mover. Each of the two gets one of these.
  ANYUP_EVENT_KIND_CONTACT = 15,
  // It completed a lap.
  ANYUP_EVENT_KIND_LAP = 16,
  // It finished the race.
  ANYUP_EVENT_KIND_FINISHED = 17,
  // It was put back on the route.
  ANYUP_EVENT_KIND_RESPAWNED = 18,
  // It cut the course.
  ANYUP_EVENT_KIND_CUT_COURSE = 19,
  // Its time to finish in ran out.
  ANYUP_EVENT_KIND_TIMED_OUT = 20,
  // It came into a trigger.
  ANYUP_EVENT_KIND_ENTERED = 21,
  // It left a trigger.
  ANYUP_EVENT_KIND_EXITED = 22,
  // It took a pickup, or was the first to reach a goal.
  ANYUP_EVENT_KIND_REACHED = 23,
  // Its swing cut grass about the point.
  ANYUP_EVENT_KIND_HARVEST = 24,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyupEventKind AnyupEventKind;
#else
typedef int32_t AnyupEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What is drawn of one lawn. It only reads that lawn, so cameras never change a game.
typedef struct AnyupLawnView AnyupLawnView;

// A sphere, a capsule, a box or a mesh. Any number of objects and worlds can share one, and it can
// be destroyed as soon as they have it.
typedef struct AnyupShape AnyupShape;

// All that the later ticks of a world depend on. It shares that world's meshes, so it is cheap.
typedef struct AnyupSnapshot AnyupSnapshot;

// Everything that a game simulates.
typedef struct AnyupWorld AnyupWorld;

// Names one thing of one world. It is never given out twice. With `bits` at 0 it names nothing.
typedef struct AnyupHandle {
  uint64_t bits;
} AnyupHandle;

// A point or a direction.
typedef struct AnyupVec3 {
  float x;
  float y;
  float z;
} AnyupVec3;

// A rotation, as a unit quaternion.
typedef struct AnyupQuat {
  float x;
  float y;
  float z;
  float w;
} AnyupQuat;

// A position and a rotation.
typedef struct AnyupPose {
  struct AnyupVec3 position;
  struct AnyupQuat rotation;
} AnyupPose;

// The value of a setting.
typedef struct AnyupValue {
  // An AnyupValueKind.
  int32_t kind;
  struct AnyupVec3 vector;
  double number;
  // A word that anyup gives lasts as long as the library.
  const char *word;
} AnyupValue;

// A setting, by the name that a scene file gives it, less `camera_` for a camera's own. A vector
// is in the world's axes. For a walker, a racer or a lawn, "preset" or "grass_preset" sets the whole
// group to a ready-made tuning, which the other settings then change. As a walker is added or
// given a preset, its "radius" and "height" also scale its steps and its crouch, as in a scene file.
typedef struct AnyupSetting {
  const char *name;
  struct AnyupValue value;
} AnyupSetting;

// What a camera shows. It looks along its forward axis.
typedef struct AnyupView {
  struct AnyupPose pose;
  // Its field of view from bottom to top.
  float fov;
} AnyupView;

// One thing that happened to one mover.
typedef struct AnyupEvent {
  struct AnyupHandle mover;
  // The ground, the other mover or the trigger, if there is one.
  struct AnyupHandle other;
  // An AnyupEventKind.
  int32_t kind;
  // Where the two touched, if they did.
  struct AnyupVec3 point;
  // The unit direction in which the mover was pushed, if it was.
  struct AnyupVec3 normal;
  // How fast the two were closing.
  float speed;
  // The seconds of a lap, the health that was lost, or the number of blades that were cut.
  float amount;
} AnyupEvent;

// One blade of grass, in world space.
typedef struct AnyupBlade {
  struct AnyupVec3 root;
  // Its unit direction at rest.
  struct AnyupVec3 up;
  // Its unit direction now.
  struct AnyupVec3 direction;
  // Its length now, which is less after a cut.
  float height;
} AnyupBlade;

// How much grass a cut took.
typedef struct AnyupHarvest {
  // How many blades are shorter for it.
  uint64_t blades;
  // The length that they lost, all together.
  float length;
  // The middle of those blades, for the game's loot.
  struct AnyupVec3 center;
} AnyupHarvest;

// The top of a blade that was cut, to be drawn as it flies.
typedef struct AnyupClipping {
  struct AnyupVec3 position;
  struct AnyupVec3 up;
  struct AnyupVec3 velocity;
  float length;
} AnyupClipping;

// What a walker is asked.
typedef struct AnyupWalkerInput {
  // Along its course, from -1 to 1.
  float forward;
  // To the right of its course, from -1 to 1.
  float right;
  // A world direction to move in, as anyup_stick gives. Its length, up to 1, is the share of top speed.
  struct AnyupVec3 toward;
  // A world direction to face. With zero, it faces the way that it moves.
  struct AnyupVec3 face;
  bool jump;
  bool crouch;
  bool dash;
} AnyupWalkerInput;

// What a racer is asked. Each number is from 0 to 1, unless it says otherwise.
typedef struct AnyupRacerInput {
  float throttle;
  float brake;
  float reverse;
  float left_brake;
  float right_brake;
  // From -1 (left) to 1 (right).
  float steer;
  // In the air, from -1 (nose down) to 1 (nose up).
  float pitch;
  bool boost;
} AnyupRacerInput;

// A blade at rest, as three attributes of four floats, in its object's frame.
typedef struct AnyupBladeInstance {
  struct AnyupVec3 root;
  // Its uncut length, or 0 where there is no blade.
  float length;
  // Its unit direction at rest.
  struct AnyupVec3 up;
  // From 0 to 1. The higher it is, the sooner the blade is left out with distance.
  float rank;
  // White, for the game to multiply its colour by.
  struct AnyupVec3 color;
  // A random number from 0 to 1, for its heading and tint.
  float random;
} AnyupBladeInstance;

// How a blade is bent and cut. It points along `up * sqrt(1 - dot(tilt, tilt)) + tilt`.
typedef struct AnyupBladeBend {
  struct AnyupVec3 tilt;
  // The share of its length that it has.
  float grown;
} AnyupBladeBend;

// A view's arrays, and which of their tiles to upload. They last until its next update.
typedef struct AnyupLawnArrays {
  const struct AnyupBladeInstance *instances;
  const struct AnyupBladeBend *bends;
  // The length of both, which is ANYUP_TILE times a number of tiles. It never falls.
  size_t count;
  // The tiles whose instances changed.
  const size_t *replaced;
  size_t replaced_count;
  // The tiles whose bends changed.
  const size_t *bent;
  size_t bent_count;
  // For the shader. On a large lawn it may be less than was asked for.
  float detail_distance;
} AnyupLawnArrays;

// How a world is created. All zeros is glTF's axes, on every core.
typedef struct AnyupWorldOptions {
  // An AnyupAxes.
  int32_t axes;
  // How many threads step it, or 0 for one on each core. The result is the same with any.
  uint32_t threads;
} AnyupWorldOptions;

// One file of a level.
typedef struct AnyupFile {
  // Its path, such as "levels/moon.glb". The files of a level name each other by these.
  const char *path;
  const uint8_t *bytes;
  size_t size;
} AnyupFile;

// Where a query met something. After a miss, it is all zeros.
typedef struct AnyupHit {
  // The mover or the object.
  struct AnyupHandle thing;
  struct AnyupVec3 point;
  // The unit direction of the contact, on the side of the query.
  struct AnyupVec3 normal;
  // The normal of the curve that a coarse mesh stands for.
  struct AnyupVec3 smooth_normal;
  // How far the ray or the capsule went, or how far away the nearest point is.
  float distance;
} AnyupHit;

// What a move of the game's own needs to know of its walker.
typedef struct AnyupMotor {
  // The centre of its capsule's lower end. Gravity is felt there, and the body pivots on it.
  struct AnyupVec3 center;
  struct AnyupVec3 velocity;
  // Its velocity without that of what carries it.
  struct AnyupVec3 relative_velocity;
  // The unit up that it moves by.
  struct AnyupVec3 up;
  // The acceleration that acts on it.
  struct AnyupVec3 gravity;
  // How far its feet are under water, or 0.
  float water_depth;
  bool grounded;
} AnyupMotor;

// Where and how a mover begins.
typedef struct AnyupStart {
  // A walker's feet, or the centre of a racer or a prop. A walker stands up in the gravity there.
  struct AnyupPose pose;
  // Its speed along its forward axis.
  float speed;
  // A name that no other mover has, for saves and for anyup_find. It may be null.
  const char *name;
} AnyupStart;

// A walker, a racer or a prop, as it is now.
typedef struct AnyupMover {
  struct AnyupHandle handle;
  // What it stands, hovers or lies on, if anything.
  struct AnyupHandle ground;
  AnyupKind kind;
  // A walker's feet or another's centre. Draw it where anyup_poses says.
  struct AnyupPose pose;
  struct AnyupVec3 velocity;
  // The normal of a walker's or a racer's ground, or zero.
  struct AnyupVec3 ground_normal;
  // The "ground_tag" of a walker's ground.
  uint32_t ground_tag;
  AnyupMode mode;
  // The number of a mode of the game's own.
  uint32_t own_mode;
  AnyupProgress errand;
  // A racer's, from 1 (whole) to 0 (wrecked).
  float health;
  // What is left in a racer's boost tank, from 0 to 1.
  float boost_left;
  // How much a racer is sheltered by those ahead, from 0 to 1.
  float slipstream;
  // The pad or plate that a racer is on, if any.
  struct AnyupHandle patch;
  bool grounded;
  bool boosting;
  // Whether it was teleported or respawned in the last tick, or since.
  bool teleported;
} AnyupMover;

// The shape of a field. Each AnyupGravity says which sizes it reads.
typedef struct AnyupField {
  // An AnyupGravity.
  int32_t gravity;
  struct AnyupVec3 size;
  float radius;
  float height;
  float tube_radius;
  const struct AnyupVec3 *points;
  size_t point_count;
} AnyupField;

// How well grass grows at a vertex.
typedef struct AnyupGrowth {
  // The share of the blades that come up, from 0 to 1.
  float density;
  // What their height is multiplied by.
  float height;
} AnyupGrowth;

// One rigid thing: ground, a field, a lawn, a trigger, or any mix of them. Begin with anyup_default_object.
typedef struct AnyupObject {
  // What a save knows it by. It may be null.
  const char *name;
  // The mover or the object that it hangs from, if any. Its pose is then in that one's frame.
  struct AnyupHandle parent;
  struct AnyupPose pose;
  // Its ground. It may be null.
  const struct AnyupShape *shape;
  struct AnyupField field;
  // Whether grass grows on its shape.
  bool grass;
  // How well that grows at each vertex of a mesh. With none, equally everywhere.
  const struct AnyupGrowth *paint;
  size_t paint_count;
  // Whether it reports the movers that come into a volume.
  bool trigger;
} AnyupObject;

// What a query sees. All zeros is all ground, and every mover that is not paused.
typedef struct AnyupFilter {
  // A mover or an object that does not count, such as whoever is looking.
  struct AnyupHandle except;
  // Only what is in one of these layers counts. With 0, every layer does.
  uint32_t layers;
  // Whether walkers, racers and props are left out.
  bool ground_only;
} AnyupFilter;

// All that is within `radius` of the line from `start` to `end`. With the two alike, it is a ball.
typedef struct AnyupCapsule {
  struct AnyupVec3 start;
  struct AnyupVec3 end;
  float radius;
} AnyupCapsule;

// Another way round a part of a route. It begins and ends near that route.
typedef struct AnyupBranch {
  const struct AnyupVec3 *points;
  size_t point_count;
} AnyupBranch;

// The line that a race follows. All zeros finds one from the ground and the racers' places and headings.
typedef struct AnyupRoute {
  // A line near the middle of the deck, in driving order. It is fitted to the deck.
  const struct AnyupVec3 *points;
  size_t point_count;
  // Its short cuts and pit lanes, which are numbered from 0.
  const struct AnyupBranch *branches;
  size_t branch_count;
  // The object that it moves with. With none, it goes with a deck that is one object or moves as one.
  struct AnyupHandle carrier;
  // Whether it ends at its last point, as a sprint does, and does not go back to its first.
  bool open;
} AnyupRoute;

// The state of the race.
typedef struct AnyupRace {
  // The time since the start signal, which is negative during the countdown.
  float time;
  // The length of one lap.
  float length;
  // Whether it has ships, and all have finished or retired.
  bool over;
} AnyupRace;

// One ship's place in the race. Times are from the start signal, and are negative until there is one.
typedef struct AnyupStanding {
  struct AnyupHandle racer;
  // 1 for the leader.
  uint32_t rank;
  // The lap that it is on, from 1.
  uint32_t lap;
  uint32_t laps_done;
  uint32_t respawns;
  // How far it is along the route from the starting line, over all laps.
  float progress;
  // How far it is to the right of the route.
  float offset;
  // The number of the branch that it is on, or -1.
  int32_t branch;
  float last_lap;
  float best_lap;
  float finish_time;
  bool wrong_way;
  // Whether it is cutting the course. It makes no progress until it is back.
  bool off_course;
} AnyupStanding;

// The deck at one place on a route.
typedef struct AnyupDeck {
  struct AnyupVec3 point;
  // The unit direction of travel.
  struct AnyupVec3 direction;
  // Its normal, or zero where that is not known.
  struct AnyupVec3 up;
  // How far it reaches to the left, or -1 where that is not known.
  float left;
  // The same, to the right.
  float right;
} AnyupDeck;

// The description of one setting. Its texts last as long as the library.
typedef struct AnyupSettingInfo {
  // What it is a setting of, such as "walker" or "field".
  const char *group;
  // Its full name, such as "gravity_strength".
  const char *name;
  // What it does. Any number in this is in metres.
  const char *help;
  // Such as "m/s" or "cm/s", or nothing.
  const char *unit;
  // For a choice, its words, with a comma between each two.
  const char *choices;
  // The presets of its group, in the same way.
  const char *presets;
  AnyupSettingKind kind;
  // Whether it can be unset.
  bool optional;
  // The least value of a number, which may be minus infinity.
  double least;
  // The greatest, which may be infinity.
  double most;
  struct AnyupValue default_value;
} AnyupSettingInfo;

// A world's time.
typedef struct AnyupClock {
  // How many ticks have begun.
  uint64_t ticks;
  // The time at the end of the latest one.
  double seconds;
  // The length of a tick that its scene file asks for, or else 1/60.
  float scene_dt;
  // How many ticks its scene file asks for.
  uint64_t scene_ticks;
} AnyupClock;

// One thing of a world.
typedef struct AnyupThing {
  struct AnyupHandle handle;
  AnyupKind kind;
  bool paused;
} AnyupThing;

// A mover's coming first to a goal or a pickup.
typedef struct AnyupTouch {
  // That mover, if it is still here.
  struct AnyupHandle mover;
  // The time at the end of that tick, or -1 if nobody has come.
  double seconds;
} AnyupTouch;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Does an AnyupPush to a mover just before its next step.
AnyupStatus anyup_act(struct AnyupWorld *world,
                      struct AnyupHandle mover,
                      int32_t push,
                      struct AnyupVec3 vector);

// Throws a mover just before its next step, and takes away its control for `seconds`.
AnyupStatus anyup_knock_back(struct AnyupWorld *world,
                             struct AnyupHandle mover,
                             struct AnyupVec3 velocity,
                             float seconds);

// Turns a mover at once, with the velocity that it has.
AnyupStatus anyup_face(struct AnyupWorld *world,
                       struct AnyupHandle mover,
                       struct AnyupQuat rotation);

// Moves a mover by `offset` and changes nothing else. The move is not swept.
AnyupStatus anyup_shift(struct AnyupWorld *world,
                        struct AnyupHandle mover,
                        struct AnyupVec3 offset);

// Has a mover cut the grass in front of it in the next tick, with a swing `degrees` wide. What it
// cuts comes as an ANYUP_EVENT_KIND_HARVEST.
AnyupStatus anyup_swing(struct AnyupWorld *world,
                        struct AnyupHandle mover,
                        float radius,
                        float degrees);

// Puts a mover where a server or a recording says that it is. It reports exactly that pose and
// velocity until its next step, and its camera does not cut.
AnyupStatus anyup_pin(struct AnyupWorld *world,
                      struct AnyupHandle mover,
                      struct AnyupPose pose,
                      struct AnyupVec3 velocity);

// Why the last call that failed on this thread did so. The text lasts until the next one fails.
const char *anyup_last_error(void);

// Adds a camera on a walker, with settings of the group "follow_camera", or on a racer, with those
// of "chase_camera".
AnyupStatus anyup_add_camera(struct AnyupWorld *world,
                             struct AnyupHandle target,
                             const struct AnyupSetting *settings,
                             size_t setting_count,
                             struct AnyupHandle *handle);

// Gives the mover that a camera follows, unless that has been removed.
AnyupStatus anyup_camera_target(const struct AnyupWorld *world,
                                struct AnyupHandle camera,
                                struct AnyupHandle *target);

// Has a camera blend over to another mover of the same kind.
AnyupStatus anyup_set_target(struct AnyupWorld *world,
                             struct AnyupHandle camera,
                             struct AnyupHandle target);

// Turns a walker's camera to the right and upward. It shows in the very next anyup_view.
AnyupStatus anyup_look(struct AnyupWorld *world, struct AnyupHandle camera, float yaw, float pitch);

// Gives the way on the ground that a stick points on the screen of a walker's camera, for the
// `toward` of an AnyupWalkerInput. It stays steady through a hop between planets. Call it before every tick.
AnyupStatus anyup_stick(struct AnyupWorld *world,
                        struct AnyupHandle camera,
                        float right,
                        float up,
                        struct AnyupVec3 *toward);

// Gives what a camera shows, a `share` (0 to 1) of the way through the last tick.
AnyupStatus anyup_view(const struct AnyupWorld *world,
                       struct AnyupHandle camera,
                       float share,
                       struct AnyupView *view);

// Gives every change that the game made before and during the last tick: a line for each, and then
// a NUL. They are for a peer that runs the same version of anyup, in any axes, and not for keeping.
AnyupStatus anyup_edits(const struct AnyupWorld *world,
                        char *buffer,
                        size_t capacity,
                        size_t *count);

// Makes the change of one line of anyup_edits. Applying each line to a like world, and stepping,
// plays that tick again to the bit. `added` may be null. It gets the thing that was added, if any.
AnyupStatus anyup_apply_edit(struct AnyupWorld *world, const char *line, struct AnyupHandle *added);

// Gives a walker an AnyupErrand. For one that goes by points, `target` may be a mover or an object
// in whose frame they lie, so that they ride with it. On an errand, a walker also has the settings
// of the group "errand", and the game's buttons still count.
AnyupStatus anyup_set_errand(struct AnyupWorld *world,
                             struct AnyupHandle walker,
                             int32_t errand,
                             struct AnyupHandle target,
                             const struct AnyupVec3 *points,
                             size_t point_count,
                             float radius);

// Lists what happened in the last tick.
AnyupStatus anyup_events(const struct AnyupWorld *world,
                         struct AnyupEvent *buffer,
                         size_t capacity,
                         size_t *count);

// Lists the blades of an object's lawn whose roots are within `radius` of `center`.
AnyupStatus anyup_blades(const struct AnyupWorld *world,
                         struct AnyupHandle object,
                         struct AnyupVec3 center,
                         float radius,
                         struct AnyupBlade *buffer,
                         size_t capacity,
                         size_t *count);

// Gives the mean length of the blades of an object's lawn within `radius` of `point`, or 0.
AnyupStatus anyup_grass_height(const struct AnyupWorld *world,
                               struct AnyupHandle object,
                               struct AnyupVec3 point,
                               float radius,
                               float *height);

// Cuts every lawn with a ball, such as a blast or a mower.
AnyupStatus anyup_cut_sphere(struct AnyupWorld *world,
                             struct AnyupVec3 center,
                             float radius,
                             struct AnyupHarvest *harvest);

// Cuts every lawn with a sword's swing round `center`, in the plane square to `up`, `degrees` wide about `facing`.
AnyupStatus anyup_cut_arc(struct AnyupWorld *world,
                          struct AnyupVec3 center,
                          struct AnyupVec3 up,
                          struct AnyupVec3 facing,
                          float radius,
                          float degrees,
                          struct AnyupHarvest *harvest);

// Blows on the grass within `radius` of `center`: along `direction` for `seconds`, or with a zero
// direction, outward as a blast does.
AnyupStatus anyup_blow(struct AnyupWorld *world,
                       struct AnyupVec3 center,
                       struct AnyupVec3 direction,
                       float radius,
                       float seconds);

// Lists the tops of the blades that were cut in the last tick, or since.
AnyupStatus anyup_clippings(const struct AnyupWorld *world,
                            struct AnyupClipping *buffer,
                            size_t capacity,
                            size_t *count);

// Sets a walker's sticks and buttons. They hold until they are changed, and a button that is down
// only between two ticks still counts.
AnyupStatus anyup_control_walker(struct AnyupWorld *world,
                                 struct AnyupHandle walker,
                                 struct AnyupWalkerInput input);

// Sets a racer's sticks, triggers and buttons, in the same way.
AnyupStatus anyup_control_racer(struct AnyupWorld *world,
                                struct AnyupHandle racer,
                                struct AnyupRacerInput input);

// Holds an input that takes the place of the game's and of the walker's errand, as in a cutscene or
// a replay, until anyup_hand_back.
AnyupStatus anyup_overrule_walker(struct AnyupWorld *world,
                                  struct AnyupHandle walker,
                                  struct AnyupWalkerInput input);

// Holds an input that takes the place of the game's and of the racer's driver, in the same way.
AnyupStatus anyup_overrule_racer(struct AnyupWorld *world,
                                 struct AnyupHandle racer,
                                 struct AnyupRacerInput input);

// Ends the overruling of a walker or a racer.
AnyupStatus anyup_hand_back(struct AnyupWorld *world, struct AnyupHandle mover);

// Creates a view with no blades yet. Keep one for each lawn, and use it from one thread at a time.
AnyupStatus anyup_lawn_view_create(struct AnyupLawnView **view);

// Has a view follow an object's lawn, as cameras at `eyes` see it. Every blade is drawn within
// `detail_distance` of one, and none past eight times that. Blades spring back as they will have
// `ahead` seconds after the last tick. New ground fills in over a few updates, the nearest first.
AnyupStatus anyup_lawn_view_update(struct AnyupLawnView *view,
                                   const struct AnyupWorld *world,
                                   struct AnyupHandle object,
                                   const struct AnyupVec3 *eyes,
                                   size_t eye_count,
                                   float detail_distance,
                                   float ahead,
                                   struct AnyupLawnArrays *arrays);

// Destroys a view. It may be null.
void anyup_lawn_view_destroy(struct AnyupLawnView *view);

// Creates a world from a scene file, a glTF level, or the name of a built-in scene. Each of its
// movers plays its script until the game controls that mover.
AnyupStatus anyup_world_open(struct AnyupWorldOptions options,
                             const char *path,
                             struct AnyupWorld **world);

// Like anyup_world_open, with no disk. The first file is the level, and the rest are those that it names.
AnyupStatus anyup_world_open_bytes(struct AnyupWorldOptions options,
                                   const struct AnyupFile *files,
                                   size_t file_count,
                                   struct AnyupWorld **world);

// Adds all of another level to a world, apart from its scripts. The files are as for anyup_world_open_bytes.
AnyupStatus anyup_add_level(struct AnyupWorld *world,
                            const struct AnyupFile *files,
                            size_t file_count);

// Gives what looked like a mistake in the last level that was loaded: a line for each, and then a NUL.
AnyupStatus anyup_warnings(const struct AnyupWorld *world,
                           char *buffer,
                           size_t capacity,
                           size_t *count);

// Puts a walker in a mode of the game's own, with any number. Its steps then only carry it with
// its ground. Move it once after each step, with the calls that begin with anyup_motor.
AnyupStatus anyup_begin_move(struct AnyupWorld *world, struct AnyupHandle walker, uint32_t mode);

// Has a walker walk again.
AnyupStatus anyup_end_move(struct AnyupWorld *world, struct AnyupHandle walker);

// Keeps some numbers in a walker, from the place `first` on, so that every snapshot holds the state
// of the game's move. They are not converted.
AnyupStatus anyup_remember(struct AnyupWorld *world,
                           struct AnyupHandle walker,
                           size_t first,
                           const float *numbers,
                           size_t count);

// Gives back numbers that anyup_remember kept.
AnyupStatus anyup_recall(const struct AnyupWorld *world,
                         struct AnyupHandle walker,
                         size_t first,
                         float *numbers,
                         size_t count);

// Sets its velocity now. It stays on the ground unless that leads away from it. In a `ballistic`
// flight it flies as a stone does, where a jump would bend round a planet.
AnyupStatus anyup_motor_set_velocity(struct AnyupWorld *world,
                                     struct AnyupHandle walker,
                                     struct AnyupVec3 velocity,
                                     bool ballistic);

// Moves it at its velocity for one whole tick. On the ground it runs: up steps, round walls and
// down onto the ground again. In the air it falls, by `gravity_scale` times gravity, and may land.
AnyupStatus anyup_motor_travel(struct AnyupWorld *world,
                               struct AnyupHandle walker,
                               float gravity_scale);

// Like anyup_motor_travel, for a part of the tick.
AnyupStatus anyup_motor_advance(struct AnyupWorld *world,
                                struct AnyupHandle walker,
                                float gravity_scale,
                                float seconds);

// Moves it at its velocity for `seconds`, with no weight. It stays upright, and never lands.
AnyupStatus anyup_motor_float(struct AnyupWorld *world, struct AnyupHandle walker, float seconds);

// Takes it off the ground and moves it by `travel`, sliding along what it meets. `moved` gets how far it went.
AnyupStatus anyup_motor_slide(struct AnyupWorld *world,
                              struct AnyupHandle walker,
                              struct AnyupVec3 travel,
                              struct AnyupVec3 *moved);

// Lands it on ground that is within `reach` below its feet. `landed` says whether there was any.
AnyupStatus anyup_motor_snap(struct AnyupWorld *world,
                             struct AnyupHandle walker,
                             float reach,
                             bool *landed);

// Stands it along `up`, and its body rolls after that. With zero, it stands against gravity.
AnyupStatus anyup_motor_stand(struct AnyupWorld *world,
                              struct AnyupHandle walker,
                              struct AnyupVec3 up);

// Has it go down, or stand up if there is room.
AnyupStatus anyup_motor_crouch(struct AnyupWorld *world, struct AnyupHandle walker, bool down);

// Has it hold on to what a query hit, which carries it from now on. With null, it lets go.
AnyupStatus anyup_motor_hold(struct AnyupWorld *world,
                             struct AnyupHandle walker,
                             const struct AnyupHit *hit);

// Gives the state of a walker's motor.
AnyupStatus anyup_motor(const struct AnyupWorld *world,
                        struct AnyupHandle walker,
                        struct AnyupMotor *state);

// Finds what would first stop its capsule, if that began `offset` from where it is and moved by `travel`.
AnyupStatus anyup_motor_sweep(const struct AnyupWorld *world,
                              struct AnyupHandle walker,
                              struct AnyupVec3 offset,
                              struct AnyupVec3 travel,
                              struct AnyupHit *hit);

// Lists all that is within `reach` of its capsule, nearest first. A distance is the gap.
AnyupStatus anyup_motor_contacts(const struct AnyupWorld *world,
                                 struct AnyupHandle walker,
                                 float reach,
                                 struct AnyupHit *buffer,
                                 size_t capacity,
                                 size_t *count);

// Gives a start at rest at `position`, unturned and with no name.
struct AnyupStart anyup_start_at(struct AnyupVec3 position);

// Adds a walker, with settings of the group "walker". Add its ground and fields first.
AnyupStatus anyup_add_walker(struct AnyupWorld *world,
                             struct AnyupStart start,
                             const struct AnyupSetting *settings,
                             size_t setting_count,
                             struct AnyupHandle *handle);

// Adds a racer, with settings of the group "racer". If there is a race, it enters that.
AnyupStatus anyup_add_racer(struct AnyupWorld *world,
                            struct AnyupStart start,
                            const struct AnyupSetting *settings,
                            size_t setting_count,
                            struct AnyupHandle *handle);

// Adds a rock, a shell, a coin or a missile, with settings of the group "prop".
AnyupStatus anyup_add_prop(struct AnyupWorld *world,
                           struct AnyupStart start,
                           const struct AnyupSetting *settings,
                           size_t setting_count,
                           struct AnyupHandle *handle);

// Gives one mover's state.
AnyupStatus anyup_mover(const struct AnyupWorld *world,
                        struct AnyupHandle mover,
                        struct AnyupMover *state);

// Lists every mover's state, from the oldest on.
AnyupStatus anyup_movers(const struct AnyupWorld *world,
                         struct AnyupMover *buffer,
                         size_t capacity,
                         size_t *count);

// Gives an object that has no parts, at the origin.
struct AnyupObject anyup_default_object(void);

// Adds an object. The settings are those of the groups "object" and "movement", and of "terrain",
// "field", "grass" and "trigger" for the parts that it has.
AnyupStatus anyup_add_object(struct AnyupWorld *world,
                             const struct AnyupObject *object,
                             const struct AnyupSetting *settings,
                             size_t setting_count,
                             struct AnyupHandle *handle);

// Gives an object another shape, as when ground is dented.
AnyupStatus anyup_set_shape(struct AnyupWorld *world,
                            struct AnyupHandle object,
                            const struct AnyupShape *shape);

// Moves an object to `pose` during the next tick, so that it carries its riders.
AnyupStatus anyup_move_to(struct AnyupWorld *world,
                          struct AnyupHandle object,
                          struct AnyupPose pose);

// Lists the corners of an object's triangles, three for each, in its own frame: for drawing a level
// that was loaded. A sphere or a capsule has none.
AnyupStatus anyup_triangles(const struct AnyupWorld *world,
                            struct AnyupHandle object,
                            struct AnyupVec3 *buffer,
                            size_t capacity,
                            size_t *count);

// Finds the first thing that a ray meets within `length`, which may be infinite.
AnyupStatus anyup_cast_ray(const struct AnyupWorld *world,
                           struct AnyupVec3 origin,
                           struct AnyupVec3 direction,
                           float length,
                           struct AnyupFilter filter,
                           struct AnyupHit *hit);

// Finds the first thing that a capsule touches as it moves by `travel`.
AnyupStatus anyup_sweep(const struct AnyupWorld *world,
                        struct AnyupCapsule capsule,
                        struct AnyupVec3 travel,
                        struct AnyupFilter filter,
                        struct AnyupHit *hit);

// Finds the point that is nearest to `point`, within `reach`, which may be infinite.
AnyupStatus anyup_nearest(const struct AnyupWorld *world,
                          struct AnyupVec3 point,
                          float reach,
                          struct AnyupFilter filter,
                          struct AnyupHit *hit);

// Lists all that a capsule touches or lies in, from the oldest on.
AnyupStatus anyup_overlapping(const struct AnyupWorld *world,
                              struct AnyupCapsule capsule,
                              struct AnyupFilter filter,
                              struct AnyupHandle *buffer,
                              size_t capacity,
                              size_t *count);

// Gives the acceleration at a point. Up is against it.
AnyupStatus anyup_gravity(const struct AnyupWorld *world,
                          struct AnyupVec3 point,
                          struct AnyupVec3 *acceleration);

// Begins the race, with settings of the group "race". Every racer enters it, now or when it is added.
AnyupStatus anyup_add_race(struct AnyupWorld *world,
                           struct AnyupRoute route,
                           const struct AnyupSetting *settings,
                           size_t setting_count,
                           struct AnyupHandle *handle);

// Gives the state of the race.
AnyupStatus anyup_race(const struct AnyupWorld *world, struct AnyupRace *state);

// Lists each ship's standing, from the leader down.
AnyupStatus anyup_standings(const struct AnyupWorld *world,
                            struct AnyupStanding *buffer,
                            size_t capacity,
                            size_t *count);

// Has an AI drive a racer, with settings of the group "driver".
AnyupStatus anyup_set_driver(struct AnyupWorld *world,
                             struct AnyupHandle racer,
                             const struct AnyupSetting *settings,
                             size_t setting_count);

// Hands a racer back from its AI to the game.
AnyupStatus anyup_clear_driver(struct AnyupWorld *world, struct AnyupHandle racer);

// Takes a racer out of the race, or enters it again as a newcomer.
AnyupStatus anyup_set_racing(struct AnyupWorld *world, struct AnyupHandle racer, bool racing);

// Puts a racer back on the route in the next tick.
AnyupStatus anyup_respawn(struct AnyupWorld *world, struct AnyupHandle racer);

// Sets how many laps a racer has done, and leaves it where it is.
AnyupStatus anyup_set_laps(struct AnyupWorld *world, struct AnyupHandle racer, uint32_t laps_done);

// Puts a racer at rest on the route, this far along it over all laps.
AnyupStatus anyup_set_progress(struct AnyupWorld *world, struct AnyupHandle racer, float progress);

// Sets a racer's health, from 0 to 1. At 0 it is wrecked.
AnyupStatus anyup_set_health(struct AnyupWorld *world, struct AnyupHandle racer, float health);

// Sets what is left in a racer's boost tank, from 0 to 1.
AnyupStatus anyup_set_boost_left(struct AnyupWorld *world, struct AnyupHandle racer, float share);

// Takes away a racer's control for `seconds`.
AnyupStatus anyup_stun(struct AnyupWorld *world, struct AnyupHandle racer, float seconds);

// Holds a racer to a speed. With infinity, it is free again.
AnyupStatus anyup_set_speed_limit(struct AnyupWorld *world, struct AnyupHandle racer, float speed);

// Lists the points of the race's route, wherever its carrier has taken it.
AnyupStatus anyup_route(const struct AnyupWorld *world,
                        struct AnyupVec3 *buffer,
                        size_t capacity,
                        size_t *count);

// Gives the deck at a `distance` along the race's route, wherever its carrier has taken it.
AnyupStatus anyup_deck_at(const struct AnyupWorld *world, float distance, struct AnyupDeck *deck);

// Lists every setting of every kind of thing, in the units of an AnyupAxes.
AnyupStatus anyup_all_settings(int32_t axes,
                               struct AnyupSettingInfo *buffer,
                               size_t capacity,
                               size_t *count);

// Lists the settings that a thing has now. An object has those of the parts that it has.
AnyupStatus anyup_settings(const struct AnyupWorld *world,
                           struct AnyupHandle thing,
                           struct AnyupSettingInfo *buffer,
                           size_t capacity,
                           size_t *count);

// Gives the value of one setting.
AnyupStatus anyup_get(const struct AnyupWorld *world,
                      struct AnyupHandle thing,
                      const char *name,
                      struct AnyupValue *value);

// Changes some settings at once, and checks them only together.
AnyupStatus anyup_set(struct AnyupWorld *world,
                      struct AnyupHandle thing,
                      const struct AnyupSetting *settings,
                      size_t setting_count);

// Makes a setting of a number, or of 0 or 1 for no or yes.
struct AnyupSetting anyup_number(const char *name, double number);

// Makes a setting of a vector.
struct AnyupSetting anyup_vector(const char *name, struct AnyupVec3 vector);

// Makes a setting of a word.
struct AnyupSetting anyup_word(const char *name, const char *word);

// Makes an exact, solid sphere round the origin.
AnyupStatus anyup_shape_sphere(const struct AnyupWorld *world,
                               float radius,
                               struct AnyupShape **shape);

// Makes an exact, solid capsule.
AnyupStatus anyup_shape_capsule(const struct AnyupWorld *world,
                                struct AnyupCapsule capsule,
                                struct AnyupShape **shape);

// Makes a solid box round the origin, of this full size.
AnyupStatus anyup_shape_box(const struct AnyupWorld *world,
                            struct AnyupVec3 size,
                            struct AnyupShape **shape);

// Makes a mesh of triangles, which are three `indices` each. It need not be closed or welded. Bake
// any scale into the vertices. The settings are those of the group "mesh".
AnyupStatus anyup_shape_mesh(const struct AnyupWorld *world,
                             const struct AnyupVec3 *vertices,
                             size_t vertex_count,
                             const uint32_t *indices,
                             size_t index_count,
                             const struct AnyupSetting *settings,
                             size_t setting_count,
                             struct AnyupShape **shape);

// Destroys a shape. It may be null.
void anyup_shape_destroy(struct AnyupShape *shape);

// Takes a snapshot, between ticks.
AnyupStatus anyup_snapshot_take(const struct AnyupWorld *world, struct AnyupSnapshot **snapshot);

// Makes a world what a snapshot holds. To load a save, build the level first, in any order.
// `missing` may be null. It gets how many objects were left out, because the level lacks their mesh.
AnyupStatus anyup_restore(struct AnyupWorld *world,
                          const struct AnyupSnapshot *snapshot,
                          size_t *missing);

// Gives a snapshot as the bytes of a save, which every later version of anyup can load in any axes.
AnyupStatus anyup_snapshot_save(const struct AnyupSnapshot *snapshot,
                                uint8_t *buffer,
                                size_t capacity,
                                size_t *count);

// Reads the bytes of a save.
AnyupStatus anyup_snapshot_load(const uint8_t *bytes, size_t size, struct AnyupSnapshot **snapshot);

// Destroys a snapshot. It may be null.
void anyup_snapshot_destroy(struct AnyupSnapshot *snapshot);

// Runs one tick of `dt` seconds, or the rest of one that anyup_step_to began. Keep `dt` the same
// for a run to repeat.
AnyupStatus anyup_step(struct AnyupWorld *world, float dt);

// Runs a tick up to an AnyupStage, and stops before that, for the game to read and edit the world.
AnyupStatus anyup_step_to(struct AnyupWorld *world, int32_t stage, float dt);

// Gives a world's time.
AnyupStatus anyup_clock(const struct AnyupWorld *world, struct AnyupClock *clock);

// Gives a hash of what the simulation has done. Peers that agree give the same one, as `anyup sim` does.
AnyupStatus anyup_hash(const struct AnyupWorld *world,
                       uint64_t *hash);

// Lists every thing, from the oldest on.
AnyupStatus anyup_things(const struct AnyupWorld *world,
                         struct AnyupThing *buffer,
                         size_t capacity,
                         size_t *count);

// Says whether a handle names something that is still here. With a null world, none does.
bool anyup_contains(const struct AnyupWorld *world, struct AnyupHandle thing);

// Finds the mover of this name, or else the oldest object that has it.
AnyupStatus anyup_find(const struct AnyupWorld *world, const char *name, struct AnyupHandle *thing);

// Gives the name of a mover or an object, and then a NUL.
AnyupStatus anyup_name(const struct AnyupWorld *world,
                       struct AnyupHandle thing,
                       char *buffer,
                       size_t capacity,
                       size_t *count);

// Removes anything, with the objects that hang from it.
AnyupStatus anyup_remove(struct AnyupWorld *world, struct AnyupHandle thing);

// Stops anything, or lets it go on as it was.
AnyupStatus anyup_set_paused(struct AnyupWorld *world, struct AnyupHandle thing, bool paused);

// Puts a mover or an object at `pose` now. It touches nothing on the way. A mover arrives at rest.
AnyupStatus anyup_teleport(struct AnyupWorld *world,
                           struct AnyupHandle thing,
                           struct AnyupPose pose);

// Gives where to draw each of some movers, objects and cameras, a `share` (0 to 1) of the way
// through the last tick. `poses` has room for `count`.
AnyupStatus anyup_poses(const struct AnyupWorld *world,
                        const struct AnyupHandle *things,
                        size_t count,
                        float share,
                        struct AnyupPose *poses);

// Lists the movers that were in a trigger during the last tick.
AnyupStatus anyup_inside(const struct AnyupWorld *world,
                         struct AnyupHandle trigger,
                         struct AnyupHandle *buffer,
                         size_t capacity,
                         size_t *count);

// Gives who took a pickup or first reached a goal, and when.
AnyupStatus anyup_reached_by(const struct AnyupWorld *world,
                             struct AnyupHandle trigger,
                             struct AnyupTouch *touch);

// Creates an empty world. Until it has a field, things fall down at 9.81 m/s².
AnyupStatus anyup_world_create(struct AnyupWorldOptions options, struct AnyupWorld **world);

// Destroys a world. It may be null.
void anyup_world_destroy(struct AnyupWorld *world);

// Sets the acceleration wherever no field reaches. With null, nothing falls there, unless the world
// has no field at all.
AnyupStatus anyup_set_default_gravity(struct AnyupWorld *world,
                                      const struct AnyupVec3 *acceleration);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ANYUP_H */
