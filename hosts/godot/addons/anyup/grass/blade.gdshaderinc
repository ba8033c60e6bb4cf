// Bends and thins the blades of an AnyUpLawn. A blade's model is 1 tall along +Y.
//
// MODEL_MATRIX     stands the model on the blade's root, at the blade's length
// INSTANCE_CUSTOM  its tilt along the model's X and Z, the share of its length that it has,
//                  and a random number from 0 to 1
// COLOR            r: its rank, by which far blades are left out; g: the detail distance

group_uniforms shape;
/** How much of its width a blade has lost at its tip. For a model of your own, set 0. */
uniform float taper : hint_range(0.0, 1.0) = 1.0;
/** How far a blade at rest bows over. */
uniform float droop : hint_range(0.0, 0.8) = 0.3;

group_uniforms wind;
uniform vec3 wind_direction = vec3(1.0, 0.2, 0.4);
/** The sine of the angle by which a gust tilts a blade. */
uniform float wind_strength : hint_range(0.0, 0.8) = 0.3;
/** In metres per second. */
uniform float wind_speed = 3.0;
group_uniforms;

struct Blade {
	// In the model's space.
	vec3 vertex;
	// The share of the way up an uncut blade.
	float along;
	// From 0 to 1, and the same all over one blade.
	float random;
	// The sine of the angle by which movers have tilted it.
	float pressed;
};

// The waves travel through space and are laid flat on the ground, so they have no seam on a planet.
vec3 wind_at(vec3 root, vec3 up, float seconds) {
	vec3 direction = normalize(wind_direction + 1e-6);
	float along = dot(root, direction) - wind_speed * seconds;
	float swell = 0.5 + 0.32 * sin(along * TAU / 12.5) + 0.18 * sin(along * TAU / 5.0);
	vec3 level = direction - up * dot(direction, up);
	return level * (0.1 + 0.9 * swell * swell) / sqrt(dot(level, level) + 0.02);
}

// Far blades narrow to nothing one by one, while the rest widen.
float width_at(float eye_distance, float rank, float detail_distance) {
	float far = max(eye_distance / detail_distance, 1.0);
	float share = 1.25 / (far * far) * clamp(2.0 - far / 4.0, 0.0, 1.0);
	return clamp(5.0 * (1.0 - rank / max(share, 1e-6)), 0.0, 1.0) * far;
}

Blade bend_blade(vec3 vertex, mat4 model, vec4 custom, vec4 color, vec3 eye, float seconds) {
	vec3 root = model[3].xyz;
	vec3 wind = wind_strength * wind_at(root, normalize(model[1].xyz), seconds);
	vec2 sway = vec2(dot(wind, normalize(model[0].xyz)), dot(wind, normalize(model[2].xyz)));
	float along = vertex.y * custom.z;
	float pressed = length(custom.xy);

	vec2 rest = (sway + vec2(0.0, droop)) * along * (1.0 - pressed);
	vec2 tilt = custom.xy * mix(0.8, 1.2, along) + rest;
	tilt *= min(1.0, 0.98 / max(length(tilt), 1e-6));
	vec3 spine = vec3(tilt.x, sqrt(1.0 - dot(tilt, tilt)), tilt.y) * along;

	float width = width_at(distance(root, eye), color.r, color.g) * (1.0 - taper * along * along);
	return Blade(spine + vec3(vertex.x, 0.0, vertex.z) * width, along, custom.w, pressed);
}
