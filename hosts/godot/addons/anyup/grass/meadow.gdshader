// The default look of an AnyUpLawn. Copy it and its material to make your own.
shader_type spatial;
render_mode cull_disabled, specular_disabled, diffuse_lambert_wrap;

#include "res://addons/anyup/grass/blade.gdshaderinc"

group_uniforms colors;
/** Give the ground this colour too, since it shows between the blades. */
uniform vec3 root_color : source_color = vec3(0.2, 0.4, 0.15);
uniform vec3 tip_color : source_color = vec3(0.56, 0.78, 0.3);
/** A few blades have tips of this colour. */
uniform vec3 dry_color : source_color = vec3(0.83, 0.82, 0.44);

varying vec3 color;
varying vec3 up_in_view;

void vertex() {
	vec3 eye = MAIN_CAM_INV_VIEW_MATRIX[3].xyz;
	Blade blade = bend_blade(VERTEX, MODEL_MATRIX, INSTANCE_CUSTOM, COLOR, eye, TIME);
	VERTEX = blade.vertex;
	NORMAL = vec3(0.0, 1.0, 0.0);
	up_in_view = normalize(mat3(VIEW_MATRIX) * MODEL_MATRIX[1].xyz);

	vec3 tip = mix(tip_color * (0.75 + 0.35 * blade.random), dry_color, pow(blade.random, 8.0));
	color = mix(root_color, tip, blade.along) * (1.0 + 0.35 * blade.pressed);
}

void fragment() {
	ALBEDO = color;
	ROUGHNESS = 1.0;
	// Both sides are lit as the ground under them is.
	NORMAL = normalize(up_in_view);
}
