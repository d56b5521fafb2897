"""The GLSL programs. Positions in them are offsets from the eye."""

SKY_COLOUR = """
uniform vec3 horizon;
uniform vec3 zenith;

vec3 sky_colour(float sine_of_height) {
    float height = clamp(sine_of_height * 1.5, 0.0, 1.0);
    return mix(horizon, zenith, height * (2.0 - height));
}
"""

# Software GL pays dearly for each pixel, so light and fog are worked out only at the corners of triangles.
_CORNER = (
    """#version 330 core
uniform mat4 camera;
uniform vec3 origin;
uniform float sight;
out vec2 place;
out float light;
out vec3 haze;
flat out float tile;
#ifdef WASHED
out vec3 inside;
out float clearness;
flat out float washed;
#endif
"""
    + SKY_COLOUR
    + """
void put(vec3 corner, float shade, vec3 in_block, float share_of_wash) {
    vec3 offset = origin + corner;
    float fog = smoothstep(0.2, 1.0, dot(offset.xz, offset.xz) / (sight * sight));
#ifdef WASHED
    fog *= fog;
    inside = in_block;
    washed = share_of_wash;
    clearness = 1.0 - fog;
    light = shade;
#else
    light = shade * (1.0 - fog);
#endif
    haze = fog * sky_colour(offset.y * inversesqrt(dot(offset, offset) + 1e-6));
    gl_Position = camera * vec4(offset, 1.0);
}
"""
)

_PIXEL = """#version 330 core
in vec2 place;
in float light;
in vec3 haze;
flat in float tile;
uniform sampler2DArray tiles;
out vec4 colour;
#ifdef WASHED
in vec3 inside;
in float clearness;
flat in float washed;
uniform sampler3D tints;
uniform vec4 wash;
#endif

void main() {
    vec4 texel = texture(tiles, vec3(place, tile));
    vec3 lit = texel.rgb * light;
#ifdef WASHED
    // Only figures have colour. A chunk's wash has a dark rim, and is faint on walls so that buildings stand out.
    float grey = dot(texel.rgb, vec3(0.3, 0.59, 0.11));
    vec2 from_middle = abs(inside.xz - 8.0);
    float rim = max(from_middle.x, from_middle.y) > 7.85 ? 0.6 : 1.0;
    vec4 tint = wash * vec4(rim, rim, rim, washed);
#ifdef TINTED
    vec4 own = texture(tints, inside.zyx / 16.0);
    tint = mix(tint, own, own.a);
#endif
    lit = mix(vec3(0.15 + 0.6 * grey) * light, tint.rgb * (0.75 + 0.35 * grey) * (0.4 + 0.6 * light), tint.a);
    lit *= clearness;
#endif
    colour = vec4(lit + haze, texel.a);
}
"""

BLOCKS = (
    _CORNER
    + """
layout(location = 0) in uvec4 corner_and_face;
layout(location = 1) in uvec3 light_and_tile;

const vec3 NORMAL[6] = vec3[](
    vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1));
const float SHADE[6] = float[](0.70, 0.90, 1.0, 0.55, 0.76, 0.72);
const vec3 RIGHT[6] = vec3[](
    vec3(0, 0, -1), vec3(0, 0, 1), vec3(1, 0, 0), vec3(1, 0, 0), vec3(1, 0, 0), vec3(-1, 0, 0));

void main() {
    vec3 corner = vec3(corner_and_face.xyz);
    uint face = corner_and_face.w;
    place = vec2(dot(corner, RIGHT[face]), face / 2u == 1u ? corner.z : -corner.y);
    tile = float(light_and_tile.y + 256u * light_and_tile.z);
    float shade = SHADE[face] * (0.52 + 0.16 * float(light_and_tile.x));
    put(corner, shade, corner - 0.5 * NORMAL[face], face == 2u ? 0.9 : 0.3);
}
""",
    _PIXEL,
)

FITTINGS = (
    _CORNER
    + """
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 place_light_and_tile;

void main() {
    place = place_light_and_tile.xy;
    tile = place_light_and_tile.w;
    put(corner, place_light_and_tile.z, corner, 0.3);
}
""",
    _PIXEL,
)

OUTLINE = (
    """#version 330 core
uniform mat4 camera;
uniform vec3 origin;

void main() {
    // The two ends of each of a cube's twelve edges, drawn slightly towards the eye so that its faces do not hide them.
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
    corner = gl_VertexID < 8 ? corner : gl_VertexID < 16 ? corner.yzx : corner.zxy;
    gl_Position = camera * vec4((origin + corner) * 0.99, 1.0);
}
""",
    """#version 330 core
out vec4 colour;

void main() {
    colour = vec4(1.0);
}
""",
)

SPRITES = (
    """#version 330 core
layout(location = 0) in vec4 centre_and_radius;
layout(location = 1) in vec4 light_and_cover;
uniform mat4 camera;
uniform float sight;
out vec2 place;
flat out vec4 paint;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    vec3 centre = centre_and_radius.xyz;
    mat4 rows = transpose(camera);
    place = CORNERS[gl_VertexID];
    paint = light_and_cover * (1.0 - smoothstep(0.5, 1.0, dot(centre.xz, centre.xz) / (sight * sight)));
    vec3 corner = normalize(rows[0].xyz) * place.x + normalize(rows[1].xyz) * place.y;
    // Drawn a little nearer, at the same size, so that the block that it clings to does not slice it.
    float nearer = 1.0 - min(centre_and_radius.w, 0.45) / length(centre);
    gl_Position = camera * vec4((centre + corner * centre_and_radius.w) * nearer, 1.0);
}
""",
    """#version 330 core
in vec2 place;
flat in vec4 paint;
out vec4 colour;

void main() {
    float depth = max(1.0 - dot(place, place), 0.0);
    colour = paint * depth * depth * (2.0 - depth);
}
""",
)

PROPS = (
    """#version 330 core
layout(location = 0) in vec4 centre_and_turn;
layout(location = 1) in vec4 half_size_and_tile;
layout(location = 2) in vec4 glow;
uniform mat4 camera;
out vec3 offset;
out vec2 place;
flat out vec4 glow_and_light;
flat out float tile;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
const float SHADE[3] = float[](0.75, 1.0, 0.85);

void main() {
    int axis = gl_VertexID / 12;
    float side = gl_VertexID / 6 % 2 == 0 ? 1.0 : -1.0;
    vec3 corner = vec3(side, CORNERS[gl_VertexID % 6] * vec2(side, 1.0));
    vec3 size = half_size_and_tile.xyz;
    tile = half_size_and_tile.w;
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
    vec3 spread = corner * (tile >= 0.0 ? vec3(0.499) : size);
    place = 0.5 - (axis == 0 ? spread.zy : axis == 1 ? spread.xz : spread.xy);
    corner *= size;
    float turn = centre_and_turn.w;
    corner.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner.xz;
    offset = centre_and_turn.xyz + corner;
    glow_and_light = vec4(glow.rgb, SHADE[axis]);
    gl_Position = camera * vec4(offset, 1.0);
}
""",
    """#version 330 core
in vec3 offset;
in vec2 place;
flat in vec4 glow_and_light;
flat in float tile;
uniform sampler2DArray tiles;
uniform float sight;
out vec4 colour;
"""
    + SKY_COLOUR
    + """
void main() {
    vec3 paint = texture(tiles, vec3(place, max(tile, 0.0))).rgb * glow_and_light.w;
    if (tile < 0.0) {
        float grain = fract(sin(dot(floor(place * 6.0), vec2(12.9898, 78.233))) * 43758.5453);
        paint = glow_and_light.rgb * mix(vec3(0.45, 0.15, 0.1), vec3(1.0), smoothstep(0.0, 0.7, grain));
    }
    float fog = smoothstep(0.2, 1.0, dot(offset.xz, offset.xz) / (sight * sight));
    colour = vec4(mix(paint, sky_colour(normalize(offset).y), fog), 1.0);
}
""",
)


def with_options(sources: tuple[str, str], *options: str) -> tuple[str, str]:
    """Return a program for blocks that is WASHED by chunk, or also TINTED by block. Each costs time on every pixel."""
    lines = "".join(f"#define {option}\n" for option in options)
    vertex, fragment = (source.replace("\n", f"\n{lines}", 1) for source in sources)
    return vertex, fragment
