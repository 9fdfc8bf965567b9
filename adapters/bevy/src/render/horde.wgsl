// One quad for each `throng::draw::Instance`, whose documentation gives the fields and the order of the effects.
// Those are defined on sRGB values, and Bevy's textures give linear ones.

#import bevy_render::view::View
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear, linear_rgb_to_oklab}

@group(0) @binding(0) var<uniform> view: View;
// Its x is the batch's z.
@group(0) @binding(1) var<uniform> depth: vec4f;
@group(1) @binding(0) var sheet: texture_2d<f32>;
@group(1) @binding(1) var sheet_sampler: sampler;
@group(1) @binding(2) var palette: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    // In texels of the sheet, as are the corners of `frame`.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) frame: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) outline: vec4f,
    @location(4) @interpolate(flat, either) flash_and_row: vec2u,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec2f,
    @location(1) size: vec2f,
    @location(2) source: vec4u,
    @location(3) rotation: f32,
    @location(4) tint: vec4f,
    @location(5) outline: vec4f,
    // Flips, flash, palette row and the game's own byte.
    @location(6) bytes: vec4u,
) -> Fragment {
    // Horizontal, vertical and diagonal.
    let flips = (vec3(bytes.x) & vec3(1u, 2u, 4u)) != vec3(0u);
    let extent = vec2f(source.zw);
    let margin = f32(outline.a > 0.0) / max(select(extent, extent.yx, flips.z), vec2(1.0));
    // From the centre, right and down the screen, in whole sides of the quad. An empty frame collapses.
    let corner = (vec2f(vec2(index & 1u, index >> 1u)) * 2.0 - 1.0) * (0.5 + margin) * sign(extent.x * extent.y);

    let turn = mat2x2(cos(rotation), sin(rotation), -sin(rotation), cos(rotation));
    let world = center + turn * (corner * size * vec2(1.0, -1.0));
    let flipped = select(corner, -corner, flips.xy);
    let texel = vec2f(source.xy) + (select(flipped, flipped.yx, flips.z) + 0.5) * extent;
    let frame = vec4f(vec4(source.xy, source.xy + source.zw));
    return Fragment(view.clip_from_world * vec4(world, depth.x, 1.0), texel, frame, tint, outline, bytes.yz);
}

// The nearest texel, and nothing outside the frame.
fn exact(frame: vec4f, texel: vec2f) -> vec4f {
    let is_inside = all(texel >= frame.xy) && all(texel < frame.zw);
    return textureLoad(sheet, vec2i(clamp(texel, frame.xy, frame.zw - 0.5)), 0) * f32(is_inside);
}

fn swap_color(color: vec3f, row: u32) -> vec3f {
    let size = textureDimensions(palette);
    for (var column = 0u; column < size.x && row < size.y; column++) {
        // Neighbouring sRGB bytes are at least 3e-4 apart in linear light.
        if all(abs(textureLoad(palette, vec2(column, 0u), 0).rgb - color) < vec3(1e-4)) {
            return textureLoad(palette, vec2(column, row), 0).rgb;
        }
    }
    return color;
}

fn is_beside_image(frame: vec4f, texel: vec2f) -> bool {
    let across = vec2(1.0, 0.0);
    let alphas = vec4(
        exact(frame, texel + across).a,
        exact(frame, texel - across).a,
        exact(frame, texel + across.yx).a,
        exact(frame, texel - across.yx).a,
    );
    return any(alphas >= vec4(0.5));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // Half a texel inside the frame, a filter takes in nothing of its neighbours on the sheet.
    let inside = clamp(in.texel, in.frame.xy + 0.5, in.frame.zw - 0.5);
    var texel = textureSampleLevel(sheet, sheet_sampler, inside / vec2f(textureDimensions(sheet)), 0.0);
    let is_outlined = in.outline.a > 0.0;
    let row = in.flash_and_row.y;
    if is_outlined || row != 0u {
        texel = exact(in.frame, select(inside, in.texel, is_outlined));
    }
    if row != 0u {
        texel = vec4(swap_color(texel.rgb, row), texel.a);
    }
    var color = vec4(mix(linear_to_srgb(texel.rgb) * in.tint.rgb, vec3(1.0), f32(in.flash_and_row.x) / 255.0), texel.a);
    if is_outlined && color.a < 0.5 && is_beside_image(in.frame, in.texel) {
        color = in.outline;
    }

#ifdef SRGB_OUTPUT
    let rgb = color.rgb;
#else ifdef OKLAB_OUTPUT
    let rgb = linear_rgb_to_oklab(srgb_to_linear(color.rgb));
#else
    let rgb = srgb_to_linear(color.rgb);
#endif
    return vec4(rgb, 1.0) * (color.a * in.tint.a);
}
