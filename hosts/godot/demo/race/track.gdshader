// For a CSGPolygon3D with eight sides. U runs along its path, and each side has a 16th of V.
shader_type spatial;

uniform vec3 deck_color : source_color = vec3(0.2, 0.23, 0.36);
uniform vec3 glow_color : source_color = vec3(0.2, 0.85, 1.0);

void fragment() {
	float side = floor(UV.y * 16.0);
	float across = abs(2.0 * fract(UV.y * 16.0) - 1.0);
	float is_deck = float(side == 3.0);
	float is_rail_top = float(side == 1.0 || side == 5.0);
	float stripe = step(0.5, fract(UV.x));
	float line = is_deck * (step(across, 0.02) * stripe + step(0.93, across) * step(across, 0.96));
	ALBEDO = deck_color * (1.0 + 0.2 * stripe) + line * 0.7;
	EMISSION = glow_color * is_rail_top * 1.5 + ALBEDO * 0.25;
	ROUGHNESS = 0.7;
}
