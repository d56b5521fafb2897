"""The GLSL programs of blocks. Positions in them are offsets from the eye."""

FOG_STARTS = 0.45
"""As a share of the distance that can be seen."""

ATMOSPHERE = f"""
uniform vec3 horizon;
uniform vec3 zenith;
uniform float sight;

vec3 sky_colour(float sine_of_height) {{
    float height = clamp(sine_of_height * 1.5, 0.0, 1.0);
    return mix(horizon, zenith, height * (2.0 - height));
}}

float fog_at(vec3 offset) {{
    return smoothstep({FOG_STARTS**2}, 1.0, dot(offset.xz, offset.xz) / (sight * sight));
}}
"""

# Software GL pays dearly for each pixel, so light and fog are worked out only at the corners of triangles.
_CORNER = (
    """#version 330 core
uniform mat4 camera;
uniform vec3 origin;
out vec2 place;
out float light;
flat out float tile;
#ifdef FOGGED
out vec3 haze;
#endif
#ifdef WASHED
out vec3 inside;
out float clearness;
flat out float washed;
#endif
"""
    + ATMOSPHERE
    + """
void put(vec3 corner, float shade, vec3 in_block, float share_of_wash) {
    vec3 offset = origin + corner;
    float fog = fog_at(offset);
#ifdef WASHED
    fog *= fog;
    inside = in_block;
    washed = share_of_wash;
    clearness = 1.0 - fog;
    light = shade;
#else
    light = shade * (1.0 - fog);
#endif
#ifdef FOGGED
    haze = fog * sky_colour(offset.y * inversesqrt(dot(offset, offset) + 1e-6));
#endif
    gl_Position = camera * vec4(offset, 1.0);
}
"""
)

_PIXEL = """#version 330 core
in vec2 place;
in float light;
flat in float tile;
uniform sampler2DArray tiles;
out vec4 colour;
#ifdef FOGGED
in vec3 haze;
#endif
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
#ifdef FOGGED
    lit += haze;
#endif
    colour = vec4(lit, texel.a);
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
    // A face may lie on the edge of its block, which is then just behind it.
    put(corner, place_light_and_tile.z, corner + 0.02 * normalize(origin + corner), 0.3);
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


def with_options(sources: tuple[str, str], *options: str) -> tuple[str, str]:
    """Return a program for blocks that is FOGGED, WASHED by chunk, or also TINTED. Each costs time on every pixel."""
    lines = "".join(f"#define {option}\n" for option in options)
    vertex, fragment = (source.replace("\n", f"\n{lines}", 1) for source in sources)
    return vertex, fragment
