// A small studio: a key light, a fill, and a dark room with lamps in it for polished surfaces to mirror.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL
#include "common/light.glsl"
#include "common/world.glsl"

// Its columns point to the right of, above and along the direction that still water mirrors. Lamps that are placed
// round that show in the slightest ripple, from any elevation.
uniform mat3 u_studio;

struct Material {
    vec3 color;
    float roughness;
    float metalness;
    float clarity;
};

// What a surface mirrors in `direction`. It looks polished only if that has hard edges, with darkness between them.
// Roughness blurs the edges.
vec3 studio(vec3 direction, float roughness, float metalness) {
    vec2 place = (direction * u_studio).xy;
    float blur = 0.012 + 1.2 * roughness * roughness;

    // Two small, strong lamps: overhead, and to the right.
    const vec4 centres = vec4(-0.22, 0.40, 0.46, 0.05);
    const vec4 halves = vec4(0.11, 0.04, 0.035, 0.13);
    float sharpness = 1.0 / blur;
    vec4 within = clamp((halves - abs(place.xyxy - centres)) * sharpness + 0.5, 0.0, 1.0);
    float lamps = dot(within.xz * within.yw, vec2(130.0, 85.0)) * (1.0 - 0.8 * metalness) / (1.0 + 700.0 * blur * blur);

    // A wide scrim beyond the tank, with a lamp behind it, gives still water its gradient. It ends in a hard edge, and
    // a dark bar crosses it. Metal mirrors that bar even when it is still, or it would pass for paint.
    vec2 off = (place - vec2(-0.24, -0.26)) * vec2(2.4, 4.0);
    float scrim = 1.0 / (1.0 + dot(off, off));
    float off_bar = abs(place.y + 0.26 + metalness * (0.9 * place.x - 0.33)) - 0.035 - 0.02 * metalness;
    vec2 clear = clamp(vec2(0.19 - place.y, off_bar) * vec2(sharpness, 0.4 * sharpness) + 0.5, 0.15, 1.0);
    scrim *= scrim * clear.x * clear.y;

    float low = 1.0 - abs(direction.z);
    vec3 room = mix(zenith_color, horizon_color, low * low * low);
    float above = clamp((direction.z - 0.04) * sharpness + 0.5, 0.3, 1.0);
    vec3 scrim_color = (13.0 - 8.0 * emission) * mix(glow_color, lamp_color, scrim * scrim);
    return above * (0.6 * room + scrim * scrim_color + lamps * lamp_color);
}

// `sun` is the part of the key light that arrives, and `open` the part of the sky.
vec3 shade(Material material, vec3 position, vec3 normal, float sun, float open) {
    vec3 view = normalize(world.eye - position);
    float facing = max(dot(normal, view), 0.02);
    float key = max(dot(normal, world.key), 0.0) * sun;
    float fill = max(dot(normal, world.fill), 0.0);
    // Light sinks into a clear material and comes out softened, where an opaque one would look like plastic.
    float lit = mix(key, world.key.z * (0.35 + 0.65 * sun) * (0.1 + 0.9 * facing), material.clarity);
    vec3 diffuse = 1.15 * lit * key_color + open * (ambient_color + 0.05 * normal.z + fill * fill_color);
    // A pool of light, so that still water is not one flat colour.
    vec2 off_centre = position.xy - 0.5 * world.extent - 0.2 * world.key.xy;
    diffuse *= (1.2 - 0.8 * material.clarity) / (1.0 + 1.7 * dot(off_centre, off_centre));

    // Deep in it the light is absorbed, so the dark colours of troughs grow darker, and crests shine.
    diffuse *= 1.0 - material.clarity * clamp(1.3 - 1.1 * dot(material.color, vec3(1.0)), 0.0, 1.2);

#if PLAIN
    return material.color * diffuse + (0.013 + 0.11 * material.clarity * material.color) * (0.6 + 3.0 * normal.z) *
                                          (1.0 - 0.6 * emission) * open * glow_color;
#endif

    // Schlick's Fresnel term, which for a metal starts from its colour.
    vec3 sheen = 0.026 - 0.022 * material.roughness + 0.22 * material.clarity * material.color;
    vec3 head_on = mix(sheen, material.color, material.metalness);
    float grazing = (1.0 - facing) * (1.0 - facing);
    grazing *= grazing * (1.0 - facing) * (1.0 - material.roughness);
    vec3 fresnel = head_on + (1.0 - head_on) * grazing * 0.6;

    // GGX, widened by the key light's own size.
    vec3 halfway = view + world.key;
    float aligned = dot(normal, halfway);
    float alpha = 0.02 + material.roughness * material.roughness;
    float lobe = alpha / (1.0 + (alpha * alpha - 1.0) * aligned * aligned / dot(halfway, halfway));
    float highlight = 1.1 * lobe * lobe * key / dot(halfway, halfway);

    vec3 mirrored = studio(2.0 * facing * normal - view, material.roughness, material.metalness);
    mirrored *= open * (0.65 + 0.35 * sun);
    // A blue sky would turn gold green. In the dark, metal mirrors mostly itself, which deepens its colour.
    float grey = (0.24 + 0.7 * emission) * mirrored.g;
    mirrored = mix(mirrored, grey * mix(material.color, vec3(1.0), min(0.35 + grey, 1.0)), material.metalness);
    diffuse *= mix(material.color, 0.06 * material.color * material.color, material.metalness);
    return diffuse + fresnel * (mirrored + highlight * key_color);
}

#endif
