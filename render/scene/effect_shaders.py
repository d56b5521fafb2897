"""The GLSL programs of sprites and props. Positions in them are offsets from the eye."""

from render.scene.shaders import ATMOSPHERE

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
out vec4 colour;
"""
    + ATMOSPHERE
    + """
void main() {
    vec3 paint = texture(tiles, vec3(place, max(tile, 0.0))).rgb * glow_and_light.w;
    if (tile < 0.0) {
        float grain = fract(sin(dot(floor(place * 6.0), vec2(12.9898, 78.233))) * 43758.5453);
        paint = glow_and_light.rgb * mix(vec3(0.45, 0.15, 0.1), vec3(1.0), smoothstep(0.0, 0.7, grain));
    }
    float fog = fog_at(offset);
    colour = vec4(mix(paint, sky_colour(normalize(offset).y), fog), 1.0);
}
""",
)
