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
vec3 studio(vec3 direction, float roughness) {
    vec2 place = (direction * u_studio).xy;
    float blur = 0.02 + 1.3 * roughness * roughness;

    // A long strip overhead, and a tall box to the right.
    const vec4 centres = vec4(-0.25, 0.40, 0.52, 0.0);
    const vec4 halves = vec4(0.55, 0.07, 0.09, 0.45);
    vec4 within = clamp((halves - abs(place.xyxy - centres)) * (1.0 / blur) + 0.5, 0.0, 1.0);
    float lamps = dot(within.xz * within.yw, vec2(7.0, 4.0)) / (1.0 + 5.0 * blur);

    // A scrim, lit from behind, gives still water its slow gradient.
    vec2 off = (place - vec2(-0.24, -0.20)) * vec2(3.0, 4.0);
    float scrim = 1.0 / (1.0 + dot(off, off));

    float low = 1.0 - abs(direction.z);
    vec3 room = mix(zenith_color, horizon_color, low * low * low);
    float above = clamp((direction.z - 0.06) * (1.0 / blur) + 0.5, 0.12, 1.0);
    return above * (0.6 * room + 6.0 * scrim * scrim * glow_color + lamps * lamp_color);
}

// `sun` is the part of the key light that arrives, and `open` the part of the sky.
vec3 shade(Material material, vec3 position, vec3 normal, float sun, float open) {
    vec3 view = normalize(world.eye - position);
    float facing = max(dot(normal, view), 0.02);
    float key = max(dot(normal, world.key), 0.0) * sun;
    float fill = max(dot(normal, world.fill), 0.0);
    // Light sinks into a clear material and comes out softened, where an opaque one would look like plastic.
    float lit = mix(key, world.key.z * (0.35 + 0.65 * sun) * (0.25 + 0.9 * facing), material.clarity);
    vec3 diffuse = 1.15 * lit * key_color + open * (ambient_color + 0.05 * normal.z + fill * fill_color);
    // A pool of light, so that still water is not one flat colour.
    vec2 off_centre = position.xy - 0.5 * world.extent - 0.2 * world.key.xy;
    diffuse *= (1.2 - 0.62 * material.clarity) / (1.0 + 1.7 * dot(off_centre, off_centre));

    // Schlick's Fresnel term, which for a metal starts from its colour.
    vec3 head_on = mix(0.036 + 0.2 * material.clarity * material.color, material.color, material.metalness);
    float grazing = (1.0 - facing) * (1.0 - facing);
    grazing *= grazing * (1.0 - facing) * (1.0 - material.roughness);
    vec3 fresnel = head_on + (1.0 - head_on) * grazing * 0.45;

    // GGX, widened by the key light's own size.
    vec3 halfway = view + world.key;
    float aligned = dot(normal, halfway);
    float alpha = 0.02 + material.roughness * material.roughness;
    float lobe = alpha / (1.0 + (alpha * alpha - 1.0) * aligned * aligned / dot(halfway, halfway));
    float highlight = 1.1 * lobe * lobe * key / dot(halfway, halfway);

    vec3 mirrored = studio(2.0 * facing * normal - view, material.roughness) * open * (0.65 + 0.35 * sun);
    mirrored = mix(mirrored, 0.5 * mirrored.ggg, material.metalness);  // a blue sky would turn gold green
    return material.color * diffuse * mix(vec3(1.0), 0.08 * material.color, material.metalness) + fresnel * (mirrored + highlight * key_color);
}

#endif
