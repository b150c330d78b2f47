#version 330 core
// The land, the shoreline and the depth contours, to lay over the flat view. See common/bed.glsl for the textures.

uniform sampler2D u_bed;
uniform sampler2D u_land;
uniform vec4 u_window;       // the viewport's corners, in fractions of the tank
uniform float u_pixel;       // in longer sides of the tank
uniform float u_contours;    // intervals down to the deepest point
uniform float u_line_width;  // in pixels
uniform vec2 u_step_reach;   // the width of a step in the bed, in fractions of the tank
uniform float u_ink;
uniform float u_land_height;

in vec2 v_uv;
out vec4 o_color;

float line_cover(float pixels_off, float width) {
    return clamp(0.5 * width + 0.5 - pixels_off, 0.0, 1.0);
}

void main() {
    vec2 uv = mix(u_window.xy, u_window.zw, v_uv);
    vec4 bed = textureLod(u_bed, uv, 0.0);

    // The offset keeps a level stretch at a round depth off its own contour. Lines fade where they crowd.
    float level = -bed.x * u_contours + 0.0003;
    float apart = 1.0 / max(length(bed.yz) * u_contours, 1e-6);
    float contour = line_cover(abs(level - round(level)) * apart / u_pixel, u_line_width) * step(0.5, level);
    contour *= smoothstep(2.0, 4.0, apart / (u_pixel * u_line_width));
    // A step has its own outline, and a contour along its foot or its lip would only trace the cells.
    vec2 across = u_step_reach * normalize(bed.yz + 1e-9);
    float fall = abs(textureLod(u_bed, uv + across, 0.0).x - textureLod(u_bed, uv - across, 0.0).x);
    contour *= 1.0 - smoothstep(1.0, 1.5, fall * u_contours);
    vec4 color = vec4(vec3(u_ink), 1.0) * 0.36 * contour;

    // Hills are lit from the top left, as on a map, and their colours are muted so that the wave's stand out.
    vec3 normal = normalize(vec3(-bed.yz * u_land_height, 1.0));
    vec3 land = textureLod(u_land, uv, 0.0).rgb;
    land = mix(land, land.ggg, 0.2) * (0.58 + 0.5 * max(dot(normal, vec3(-0.45, 0.45, 0.77)), 0.0));
    color = mix(color, vec4(land, 1.0), clamp(0.5 + bed.w / u_pixel, 0.0, 1.0));
    o_color = mix(color, vec4(0.20, 0.17, 0.12, 1.0), 0.85 * line_cover(abs(bed.w) / u_pixel, 1.3 * u_line_width));
}
