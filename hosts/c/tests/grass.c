// Drawing a lawn.
#include "test.h"

void a_view_draws_a_wide_lawn_in_the_callers_units(void) {
    AnyupWorld *world = NULL;
    AnyupShape *ball = NULL;
    AnyupLawnView *view = NULL;
    AnyupHandle planet;
    OK(anyup_world_create((AnyupWorldOptions){.axes = ANYUP_AXES_UNREAL, .threads = 1}, &world));
    OK(anyup_shape_sphere(world, 100000, &ball));
    AnyupObject object = anyup_default_object();
    object.shape = ball;
    object.grass = true;
    OK(anyup_add_object(world, &object, NULL, 0, &planet));

    const AnyupVec3 eye = {0, 0, 100050};
    AnyupLawnArrays arrays;
    OK(anyup_lawn_view_create(&view));
    OK(anyup_lawn_view_update(view, world, planet, &eye, 1, 100, 0, &arrays));
    CHECK(arrays.replaced_count > 0 && arrays.count == arrays.replaced_count * ANYUP_TILE);
    size_t blades = 0;
    for (size_t place = 0; place < arrays.count; place++) {
        const AnyupBladeInstance *it = &arrays.instances[place];
        if (it->length > 0) {
            blades++;
            NEAR(hypot(hypot(it->root.x, it->root.y), it->root.z), 100000, 1);
            CHECK(it->root.z > 99000 && it->up.z > 0.9f && it->length > 5);
            CHECK(arrays.bends[place].grown == 1);
        }
    }
    CHECK(blades > 100);
    anyup_lawn_view_destroy(view);
    anyup_shape_destroy(ball);
    anyup_world_destroy(world);
}
