shader_type canvas_item;

#include "res://addons/throng/throng.gdshaderinc"

// Each flock has a colour of its own, and a hit flashes red.
void fragment() {
	COLOR.rgb = mix(COLOR.rgb, COLOR.brg, throng_custom / 255.0);
	COLOR.rgb = mix(COLOR.rgb, vec3(1.0, 0.2, 0.2), throng_flash);
}
