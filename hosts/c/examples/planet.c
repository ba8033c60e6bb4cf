// Walks round to the underside of a planet.
#include <anyup.h>
#include <stdio.h>

int main(void) {
    AnyupWorld *world = NULL;
    AnyupShape *ball = NULL;
    AnyupHandle planet, fox;
    anyup_world_create((AnyupWorldOptions){.axes = ANYUP_AXES_GLTF}, &world);
    anyup_shape_sphere(world, 10, &ball);

    AnyupObject object = anyup_default_object();
    object.shape = ball;
    object.field.gravity = ANYUP_GRAVITY_POINT;
    anyup_add_object(world, &object, NULL, 0, &planet);
    anyup_shape_destroy(ball);

    AnyupSetting quick = anyup_number("speed", 9);
    if (anyup_add_walker(world, anyup_start_at((AnyupVec3){0, 10, 0}), &quick, 1, &fox)) {
        fprintf(stderr, "%s\n", anyup_last_error());
        return 1;
    }
    anyup_control_walker(world, fox, (AnyupWalkerInput){.forward = 1});

    AnyupMover state;
    do {
        anyup_step(world, 1.0f / 60);
        anyup_mover(world, fox, &state);
    } while (state.pose.position.y > -9.99f);
    printf("standing under the planet, on ground that faces %.1f along Y\n", state.ground_normal.y);
    anyup_world_destroy(world);
    return 0;
}
