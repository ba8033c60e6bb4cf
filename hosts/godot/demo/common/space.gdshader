// A night sky with no horizon, since any way may be up.
shader_type sky;

uniform vec3 near_color : source_color = vec3(0.2, 0.22, 0.46);
uniform vec3 far_color : source_color = vec3(0.04, 0.05, 0.14);

vec3 random_in(vec3 cell) {
	vec3 mixed = fract(cell * vec3(0.1731, 0.1379, 0.1193));
	mixed += dot(mixed, mixed.zxy + 19.7);
	return fract(mixed.xyz * mixed.yzx);
}

void sky() {
	float band = exp(-5.0 * pow(dot(EYEDIR, vec3(0.35, 0.9, 0.25)), 2.0));
	vec3 point = EYEDIR * 45.0;
	vec3 star = random_in(floor(point));
	float glow = 1.0 - smoothstep(0.03, 0.13, distance(fract(point), 0.2 + 0.6 * star));
	COLOR = mix(far_color, near_color, band) + glow * star.x * star.x;
}
