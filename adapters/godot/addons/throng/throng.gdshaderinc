// Include this in the shader of a ThrongLook's material. It picks each sprite's frame, so in fragment() COLOR is the
// sprite's own tinted colour, as it is for a Sprite2D.
//
// For a vertex() of your own, define THRONG_OWN_VERTEX before the include, and begin it with THRONG_VERTEX.

// The add-on fills this with the left, top, width and height of each frame, as shares of its texture.
uniform vec4 throng_frames[768];

// 1 when the agent is hit, fading to 0.
varying flat float throng_flash;
// The style's "custom", from 0 to 255.
varying flat float throng_custom;
// The place within the frame, from (0, 0) to (1, 1).
varying vec2 throng_uv;

#define THRONG_VERTEX \
	throng_uv = UV; \
	throng_flash = INSTANCE_CUSTOM.y; \
	throng_custom = INSTANCE_CUSTOM.z; \
	UV = throng_frames[int(INSTANCE_CUSTOM.x)].xy + UV * throng_frames[int(INSTANCE_CUSTOM.x)].zw;

#ifndef THRONG_OWN_VERTEX
void vertex() {
	THRONG_VERTEX
}
#endif
