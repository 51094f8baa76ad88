"""GLSL. A software rasteriser pays for every pixel, so light is worked out at the vertices, and
triangles, which are all small, are filled without perspective.
"""

FIGURE_VERTEX = """#version 330
uniform mat4 to_clip;
uniform vec3 eye, lamp, behind, key, fill, rim;
uniform vec4 blockers[4];  // balls that cast the shadows of the head, both hands and one finger
in vec3 position, normal;
in float shade;
in vec4 colour, on_head;
in vec3 on_body;
noperspective out vec3 lit, light;
noperspective out vec4 head;
noperspective out vec3 body;

float shadow(vec4 ball, vec3 towards) {
    vec3 to_ball = ball.xyz - position;
    float ahead = dot(to_ball, towards);
    float miss = length(to_ball - ahead * towards) / ball.w;
    float outside = smoothstep(1.0, 1.5, length(to_ball) / ball.w) * smoothstep(0.0, ball.w, ahead);
    return 1.0 - 0.7 * outside * (1.0 - smoothstep(0.5, 1.4, miss));
}

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    vec3 n = normal * inversesqrt(dot(normal, normal) + 1e-9);
    vec3 view = normalize(eye - position);
    float open = shadow(blockers[0], lamp) * shadow(blockers[1], lamp) * shadow(blockers[2], lamp);
    // Skin behind the signalling hand loses some of the room's light too, which outlines it.
    float room = shadow(blockers[2], view) * shadow(blockers[3], view);
    float facing = max(dot(n, view), 0.0);
    vec3 total = fill * room * (0.35 + 0.22 * n.y + 0.75 * facing)
        + key * open * (0.4 + 0.6 * room) * max(0.9 * dot(n, lamp) + 0.1, 0.0)
        + rim * max(dot(n, behind) + 0.3, 0.0) * (1.0 - facing);
    light = shade * pow(total, vec3(1.0 / 2.2));
    float glint = pow(max(dot(n, normalize(view + lamp)), 0.0), 24.0);
    lit = colour.rgb * light + colour.a * glint * open * shade * sqrt(key);
    head = on_head;
    body = on_body;
}
"""

HEAD_FRAGMENT = """#version 330
uniform sampler2D detail;
uniform vec3 hair;
uniform float brows;
noperspective in vec3 lit, light;
noperspective in vec4 head;
out vec4 pixel;

void main() {
    vec4 d = texture(detail, head.xy);
    float scalp = clamp(head.z * 220.0 + d.g * 1.6 - 0.3, 0.0, 1.0);
    float brow = clamp((d.b - 0.55 + 0.35 * brows) * 3.0, 0.0, 0.9);
    float beard = min(head.w * (0.55 + 0.8 * d.a), 1.0);
    vec3 strands = hair * light * mix(0.55 + 0.3 * d.a, 0.65 + 0.7 * d.g, scalp);
    pixel = vec4(mix(lit * (0.965 + 0.07 * d.r), strands, max(scalp, max(brow, beard))), 1.0);
}
"""

BODY_FRAGMENT = """#version 330
uniform vec3 shirt;
noperspective in vec3 lit, light;
noperspective in vec3 body;
out vec4 pixel;

void main() {
    float trim = body.y < 0.01 || fract(body.x * 22.0) > 0.62 ? 0.8 : 1.0;
    vec3 cloth = body.z > 0.5 ? vec3(0.2, 0.23, 0.3) : shirt * trim;
    pixel = vec4(body.y > 0.0 ? cloth * light : lit, 1.0);
}
"""

# The table is already in the room's picture. Here it only hides legs and catches shadows.
TABLE_VERTEX = """#version 330
uniform mat4 to_clip;
in vec3 position;
in float darkness;
out float alpha;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    alpha = darkness;
}
"""

TABLE_FRAGMENT = """#version 330
in float alpha;
out vec4 pixel;

void main() { pixel = vec4(0.0, 0.0, 0.0, alpha); }
"""

THING_VERTEX = """#version 330
uniform mat4 to_clip;
in vec3 position;
in vec4 colour;
noperspective out vec4 lit;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    lit = colour;
}
"""

THING_FRAGMENT = """#version 330
noperspective in vec4 lit;
out vec4 pixel;

void main() { pixel = lit; }
"""
