// One game, written as the user of each engine would, moves as its twin in Rust does.
#include "test.h"

// An engine's conventions, from its own manual.
typedef struct {
    AnyupAxes axes;
    AnyupVec3 right, up, forward;
    float per_metre;
    // 1 if a positive angle about up turns to the right, as in left-handed axes, or else -1.
    float rightward;
    bool fronts_run_clockwise;
} Engine;

static const Engine ENGINES[] = {
    {ANYUP_AXES_GLTF, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1, -1, false},
    {ANYUP_AXES_UNITY, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, 1, true},
    {ANYUP_AXES_UNREAL, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100, 1, false},
};

static AnyupVec3 direction(const Engine *in, float right, float up, float forward) {
    return (AnyupVec3){right * in->right.x + up * in->up.x + forward * in->forward.x,
                       right * in->right.y + up * in->up.y + forward * in->forward.y,
                       right * in->right.z + up * in->up.z + forward * in->forward.z};
}

static AnyupVec3 point(const Engine *in, float right, float up, float forward) {
    return direction(in, right * in->per_metre, up * in->per_metre, forward * in->per_metre);
}

static AnyupQuat turned_right(const Engine *in, float radians) {
    AnyupVec3 axis = direction(in, 0, in->rightward * sinf(radians / 2), 0);
    return (AnyupQuat){axis.x, axis.y, axis.z, cosf(radians / 2)};
}

static float dot(AnyupVec3 a, AnyupVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static AnyupVec3 cross(AnyupVec3 a, AnyupVec3 b) {
    return (AnyupVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static AnyupVec3 rotate(AnyupQuat by, AnyupVec3 v) {
    AnyupVec3 axis = {by.x, by.y, by.z}, once = cross(axis, v), twice = cross(axis, once);
    return (AnyupVec3){v.x + 2 * (by.w * once.x + twice.x), v.y + 2 * (by.w * once.y + twice.y),
                       v.z + 2 * (by.w * once.z + twice.z)};
}

// Checks a vector against the next three numbers that the twin wrote: right, up and forward.
static void expect(FILE *twin, const Engine *in, AnyupVec3 found, float unit) {
    const AnyupVec3 axes[] = {in->right, in->up, in->forward};
    for (size_t index = 0; index < COUNT(axes); index++) {
        char word[32];
        CHECK(fscanf(twin, "%31s", word) == 1);
        NEAR(dot(found, axes[index]) / unit, strtod(word, NULL), 2e-3);
    }
}

// A sheet with grass on its front, which is its top.
static AnyupHandle add_lawn(AnyupWorld *world, const Engine *in) {
    const AnyupVec3 corners[] = {point(in, -60, 0, -60), point(in, 60, 0, -60),
                                 point(in, 0, 0, 90)};
    const uint32_t anticlockwise[] = {0, 1, 2}, clockwise[] = {0, 2, 1};
    AnyupShape *sheet = NULL;
    OK(anyup_shape_mesh(world, corners, 3, in->fronts_run_clockwise ? clockwise : anticlockwise, 3,
                        NULL, 0, &sheet));
    AnyupObject object = anyup_default_object();
    object.shape = sheet;
    object.grass = true;
    AnyupSetting sparse = anyup_number("grass_density", 4 / (in->per_metre * in->per_metre));
    AnyupHandle lawn;
    OK(anyup_add_object(world, &object, &sparse, 1, &lawn));
    anyup_shape_destroy(sheet);
    return lawn;
}

static AnyupHandle add_turntable(AnyupWorld *world, const Engine *in) {
    AnyupShape *slab = NULL;
    OK(anyup_shape_box(world, point(in, 8, 1, 4), &slab));
    AnyupObject object = anyup_default_object();
    object.shape = slab;
    object.pose.position = point(in, -20, 1, 0);
    AnyupSetting moves[] = {anyup_vector("spin", direction(in, 0, 30 * in->rightward, 0)),
                            anyup_vector("shuttle", point(in, 0, 2, 4))};
    AnyupHandle table;
    OK(anyup_add_object(world, &object, moves, COUNT(moves), &table));
    anyup_shape_destroy(slab);
    return table;
}

static void play(FILE *twin, const Engine *in) {
    AnyupWorld *world = NULL;
    OK(anyup_world_create((AnyupWorldOptions){.axes = in->axes}, &world));
    AnyupHandle lawn = add_lawn(world, in), things[6] = {add_turntable(world, in)};
    OK(anyup_add_walker(world, anyup_start_at(point(in, -17, 1.5f, 0)), NULL, 0, &things[1]));

    AnyupStart start = anyup_start_at(point(in, 0, 0, 0));
    start.pose.rotation = turned_right(in, 0.5f);
    AnyupSetting build[] = {anyup_word("preset", "platformer"),
                            anyup_number("speed", 4 * in->per_metre)};
    OK(anyup_add_walker(world, start, build, COUNT(build), &things[2]));
    AnyupWalkerInput stride = {.right = 0.5f, .toward = direction(in, 0, 0, 0.5f), .jump = true};
    OK(anyup_control_walker(world, things[2], stride));

    start.pose.position = point(in, 10, 1, -30);
    start.speed = 5 * in->per_metre;
    AnyupSetting slow = anyup_number("top_speed", 12 * in->per_metre);
    OK(anyup_add_racer(world, start, &slow, 1, &things[3]));
    OK(anyup_control_racer(world, things[3], (AnyupRacerInput){.throttle = 1, .steer = 0.3f}));

    OK(anyup_add_prop(world, anyup_start_at(point(in, 5, 3, 20)), NULL, 0, &things[4]));
    OK(anyup_act(world, things[4], ANYUP_PUSH_LAUNCH, point(in, 1, 8, 2)));
    OK(anyup_add_camera(world, things[2], NULL, 0, &things[5]));
    OK(anyup_look(world, things[5], 40, -10));
    run(world, 90);

    AnyupPose poses[COUNT(things)];
    OK(anyup_poses(world, things, COUNT(things), 1, poses));
    for (size_t index = 0; index < COUNT(things); index++) {
        expect(twin, in, poses[index].position, in->per_metre);
        expect(twin, in, rotate(poses[index].rotation, in->forward), 1);
    }
    AnyupBlade blades[200];
    size_t count = 0;
    OK(anyup_blades(world, lawn, point(in, 0, 0, 40), 3 * in->per_metre, blades, 200, &count));
    NEAR(count, 4 * 3.14 * 3 * 3, 25);
    CHECK(dot(blades[0].up, in->up) > 0.5f);
    anyup_world_destroy(world);
}

void a_game_moves_as_in_rust_in_any_axes(const char *expected_path) {
    for (size_t index = 0; index < COUNT(ENGINES); index++) {
        FILE *twin = fopen(expected_path, "r");
        CHECK(twin);
        play(twin, &ENGINES[index]);
        fclose(twin);
    }
}

void settings_are_listed_in_the_callers_units(void) {
    size_t count = 0, found = 0;
    CHECK(anyup_all_settings(ANYUP_AXES_UNREAL, NULL, 0, &count) == ANYUP_STATUS_SHORT_BUFFER);
    AnyupSettingInfo *all = malloc(count * sizeof *all);
    OK(anyup_all_settings(ANYUP_AXES_UNREAL, all, count, &count));
    for (AnyupSettingInfo *it = all; it < all + count; it++) {
        if (!strcmp(it->name, "gravity_strength")) {
            CHECK(!strcmp(it->unit, "cm/s²") && it->least == 0 && it->most == 1e8);
            NEAR(it->default_value.number, 981, 1e-3);
            found++;
        } else if (!strcmp(it->group, "walker") && !strcmp(it->name, "up")) {
            CHECK(!strcmp(it->choices, "gravity,surface"));
            CHECK(!strcmp(it->default_value.word, "gravity"));
            found++;
        }
    }
    CHECK(found == 2);
    free(all);
}
