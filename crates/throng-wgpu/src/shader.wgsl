// Sprites and lines, as instanced quads. What a sprite's fields mean is told at `throng::draw::Instance`.

struct Camera {
    center: vec2f,
    // Clip space to a world unit, with the sign of y.
    scale: vec2f,
    // In pixels.
    viewport: vec2f,
    // The world's y of one unit down the screen: 1 or -1.
    down: f32,
    // 1 if the target takes linear colours, and 0 if it takes sRGB.
    linear_target: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var sheet: texture_2d<f32>;
// Its columns are sorted by the colour in their top row.
@group(2) @binding(0) var palette: texture_2d<f32>;

const HORIZONTAL = 1u;
const VERTICAL = 2u;
const DIAGONAL = 4u;

struct Instance {
    @location(0) position: vec2f,
    @location(1) size: vec2f,
    @location(2) source: vec4u,
    @location(3) rotation: f32,
    @location(4) tint: vec4f,
    @location(5) outline: vec4f,
    // Flips, flash, palette row and the host's own byte.
    @location(6) bytes: vec4u,
}

struct SpritePoint {
    @builtin(position) clip: vec4f,
    // In texels from the source's top left corner.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) source: vec4i,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) outline: vec4f,
    @location(4) @interpolate(flat, either) flash: f32,
    @location(5) @interpolate(flat, either) palette_row: i32,
}

fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_clip(world: vec2f) -> vec2f {
    return (world - camera.center) * camera.scale;
}

fn to_target(color: vec4f) -> vec4f {
    var rgb = color.rgb;
    if camera.linear_target != 0.0 {
        rgb = select(pow((rgb + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb <= vec3f(0.04045));
    }
    return vec4f(rgb * color.a, color.a);
}

@vertex
fn sprite_corner(@builtin(vertex_index) vertex: u32, instance: Instance) -> SpritePoint {
    let flips = instance.bytes.x;
    let diagonal = (flips & DIAGONAL) != 0u;
    let texels = vec2f(instance.source.zw);

    var corner = quad_corner(vertex);
    if instance.outline.a > 0.0 {
        corner += (corner * 2.0 - 1.0) / max(select(texels, texels.yx, diagonal), vec2f(1.0));
    }
    // An empty source has nothing to show.
    let size = select(vec2f(0.0), instance.size, texels.x * texels.y > 0.0);
    var local = (corner - 0.5) * size * vec2f(1.0, camera.down);
    if instance.rotation != 0.0 {
        let turn = vec2f(cos(instance.rotation), sin(instance.rotation));
        local = local.x * turn + local.y * vec2f(-turn.y, turn.x);
    }
    let mirrored = select(corner, 1.0 - corner, vec2((flips & HORIZONTAL) != 0u, (flips & VERTICAL) != 0u));

    var point: SpritePoint;
    // The corner is found in the world before the camera is applied, so that tiles which share it leave no crack.
    point.clip = vec4f(to_clip(instance.position + local), 0.0, 1.0);
    point.texel = select(mirrored, mirrored.yx, diagonal) * texels;
    point.source = vec4i(instance.source);
    point.tint = instance.tint;
    point.outline = instance.outline;
    point.flash = f32(instance.bytes.y) / 255.0;
    point.palette_row = i32(instance.bytes.z);
    return point;
}

fn packed(color: vec3f) -> f32 {
    return dot(round(color * 255.0), vec3f(65536.0, 256.0, 1.0));
}

fn swapped(color: vec3f, row: i32) -> vec3f {
    let size = vec2i(textureDimensions(palette));
    if row >= size.y {
        return color;
    }
    let wanted = packed(color);
    var column = 0;
    for (var span = size.x; span > 1; span -= span / 2) {
        if packed(textureLoad(palette, vec2i(column + span / 2, 0), 0).rgb) <= wanted {
            column += span / 2;
        }
    }
    let listed = packed(textureLoad(palette, vec2i(column, 0), 0).rgb) == wanted;
    return select(color, textureLoad(palette, vec2i(column, row), 0).rgb, listed);
}

fn texel_or_edge(source: vec4i, texel: vec2i) -> vec4f {
    return textureLoad(sheet, source.xy + clamp(texel, vec2i(0), source.zw - 1), 0);
}

fn texel_or_clear(source: vec4i, texel: vec2i) -> vec4f {
    return select(vec4f(0.0), texel_or_edge(source, texel), all(texel >= vec2i(0)) && all(texel < source.zw));
}

fn borders_image(source: vec4i, texel: vec2i) -> bool {
    let across = max(texel_or_clear(source, texel + vec2i(1, 0)).a, texel_or_clear(source, texel - vec2i(1, 0)).a);
    let along = max(texel_or_clear(source, texel + vec2i(0, 1)).a, texel_or_clear(source, texel - vec2i(0, 1)).a);
    return max(across, along) >= 0.5;
}

// One texel with every effect, premultiplied.
fn shade(point: SpritePoint, texel: vec2i) -> vec4f {
    let outlined = point.outline.a > 0.0;
    var color = texel_or_edge(point.source, texel);
    if outlined {
        color = texel_or_clear(point.source, texel);
    }
    var rgb = color.rgb;
    if point.palette_row != 0 && color.a > 0.0 {
        rgb = swapped(rgb, point.palette_row);
    }
    color = vec4f(mix(rgb * point.tint.rgb, vec3f(1.0), point.flash), color.a);
    if outlined && color.a < 0.5 && borders_image(point.source, texel) {
        color = point.outline;
    }
    return to_target(vec4f(color.rgb, color.a * point.tint.a));
}

@fragment
fn nearest_sprite(point: SpritePoint) -> @location(0) vec4f {
    return shade(point, vec2i(floor(point.texel)));
}

// Texels are mixed after their effects, so a palette still meets exact colours and nothing bleeds in from the atlas.
@fragment
fn smooth_sprite(point: SpritePoint) -> @location(0) vec4f {
    let texel = vec2i(floor(point.texel - 0.5));
    let weight = fract(point.texel - 0.5);
    let above = mix(shade(point, texel), shade(point, texel + vec2i(1, 0)), weight.x);
    let below = mix(shade(point, texel + vec2i(0, 1)), shade(point, texel + vec2i(1, 1)), weight.x);
    return mix(above, below, weight.y);
}

struct Line {
    @location(0) start: vec2f,
    @location(1) end: vec2f,
    @location(2) color: vec4f,
    @location(3) width: f32,
}

struct LinePoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

@vertex
fn line_corner(@builtin(vertex_index) vertex: u32, line: Line) -> LinePoint {
    let corner = quad_corner(vertex);
    let pixels = (line.end - line.start) * camera.scale * camera.viewport;
    let along = select(vec2f(1.0, 0.0), normalize(pixels), dot(pixels, pixels) > 0.0);
    // Each end reaches half a width past its point, so that lines meet in a full corner.
    let side = corner * 2.0 - 1.0;
    let offset = (along * side.x + vec2f(-along.y, along.x) * side.y) * line.width / camera.viewport;
    let end = to_clip(select(line.start, line.end, corner.x > 0.0));
    return LinePoint(vec4f(end + offset, 0.0, 1.0), to_target(line.color));
}

@fragment
fn line_color(point: LinePoint) -> @location(0) vec4f {
    return point.color;
}
