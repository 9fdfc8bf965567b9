// Include this in the shader of a ThrongLook's material. It picks each sprite's frame, so in fragment() COLOR is the
// sprite's own tinted colour, and in vertex() VERTEX is in pixels from the frame's centre, as they are for a Sprite2D.
//
// For a vertex() of your own, define THRONG_OWN_VERTEX before the include, and begin it with THRONG_VERTEX.
// For outlines, end fragment() with THRONG_OUTLINE.
//
// Each macro is on one line: Godot cannot join lines that end in CRLF.

// 1 when the agent is hit, fading to 0.
varying flat float throng_flash;
// The style's "custom", from 0 to 255.
varying flat float throng_custom;
// The place within the frame, from (0, 0) to (1, 1). UV is the place on a page that holds many frames.
varying vec2 throng_uv;

// The rest is the add-on's own.

// Two texels for each frame: its corner and its size, as pairs of 16-bit numbers.
uniform sampler2D throng_table : filter_nearest, repeat_disable;

varying flat vec4 throng_outline;
// A texel's size in throng_uv.
varying flat vec2 throng_texel;

struct ThrongCorner {
	vec2 vertex;
	vec2 uv;
	vec2 within;
	vec2 texel;
	float flash;
	float custom;
};

vec2 throng_pair(int place) {
	vec4 bytes = round(texelFetch(throng_table, ivec2(place & 255, place >> 8), 0) * 255.0);
	return bytes.xz + bytes.yw * 256.0;
}

ThrongCorner throng_corner(mat4 model, vec2 corner, vec2 pixel_size, float outline) {
	// A flat transform has no use for its third axis, so that carries two numbers, as multiples of the other two axes.
	ivec2 numbers = max(ivec2(round(inverse(mat2(model[0].xy, model[1].xy)) * model[2].xy)), ivec2(0));
	vec2 size = max(throng_pair(numbers.x | 1), vec2(1.0));
	vec2 vertex = (corner - 0.5) * (size + (outline > 0.0 ? 2.0 : 0.0));
	vec2 unflipped = vec2((numbers.x & 1) == 1 ? -vertex.x : vertex.x, vertex.y) / size;
	// A 64th of a texel short on each side, so that a pixel on the very edge never shows what lies beside the frame.
	vec2 uv = (throng_pair(numbers.x & ~1) + size * 0.5 + unflipped * (size - 1.0 / 32.0)) * pixel_size;
	return ThrongCorner(vertex, uv, unflipped + 0.5, 1.0 / size, float(numbers.y >> 8) / 255.0, float(numbers.y & 255));
}

float throng_inside(vec2 within) {
	return float(all(lessThanEqual(abs(within - 0.5), vec2(0.5))));
}

vec4 throng_over(vec4 color, vec4 outline, float edge) {
	float behind = outline.a * max(edge, 0.0);
	return vec4(mix(color.rgb, outline.rgb, behind / max(color.a + behind, 0.001)), color.a + behind);
}

#define THRONG_PASS(c) throng_uv = c.within; throng_texel = c.texel; throng_flash = c.flash; throng_custom = c.custom;
#define THRONG_PLACE(c) VERTEX = c.vertex; UV = c.uv; throng_outline = INSTANCE_CUSTOM * vec4(vec3(1.0), COLOR.a);
#define THRONG_VERTEX ThrongCorner throng_at = throng_corner(MODEL_MATRIX, UV, TEXTURE_PIXEL_SIZE, INSTANCE_CUSTOM.a * COLOR.a); THRONG_PASS(throng_at) THRONG_PLACE(throng_at)

#define THRONG_ALPHA(way) (textureLod(TEXTURE, UV + way * TEXTURE_PIXEL_SIZE, 0.0).a * throng_inside(throng_uv + way * throng_texel))
#define THRONG_BESIDE(axis) max(THRONG_ALPHA(axis), THRONG_ALPHA(-axis))
#define THRONG_OUTLINE if (throng_outline.a > 0.0) { vec3 throng_way = vec3(1.0, 0.0, 0.0); COLOR.a *= throng_inside(throng_uv); COLOR = throng_over(COLOR, throng_outline, max(THRONG_BESIDE(throng_way.xy), THRONG_BESIDE(throng_way.yx)) - THRONG_ALPHA(throng_way.yz)); }

#ifndef THRONG_OWN_VERTEX
void vertex() {
	THRONG_VERTEX
}
#endif
