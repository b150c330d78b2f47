// A small studio: a key light, a fill, a sky, and two soft boxes for the water to mirror.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL
#include "common/light.glsl"
#include "common/world.glsl"

struct Material {
    vec3 color;
    float roughness;
    float metalness;
    float clarity;
};

// What a surface mirrors in `direction`. Roughness blurs the lamps' edges.
vec3 studio(vec3 direction, float roughness) {
    float blur = 0.003 + 0.3 * roughness * roughness;
    float low = 1.0 - abs(direction.z);
    vec3 sky = mix(zenith_color, horizon_color, low * low);

    vec2 aligned = max(vec2(dot(direction, world.soft_box), dot(direction, world.second_box)), 0.0);
    vec2 glow = aligned * aligned;
    glow *= glow;
    glow *= glow;
    glow *= glow;
    const vec2 rim = vec2(0.965, 0.984);
    vec2 lamp = smoothstep(rim - blur, rim + blur, aligned) * glow * glow / (1.0 + 12.0 * blur);
    return sky + glow_color * dot(glow, vec2(5.5, 1.0)) + lamp_color * dot(lamp, vec2(13.0, 9.0));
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

    // Schlick's Fresnel term. A clear material also mirrors some of its own colour, as if from below its surface.
    vec3 head_on = mix(0.036 + 0.2 * material.clarity * material.color,
                       0.10 + 0.7 * material.color, material.metalness);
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
    mirrored = mix(mirrored, mirrored.ggg, 0.7 * material.metalness);  // a blue sky would turn gold green
    return material.color * diffuse * (1.0 - 0.8 * material.metalness) + fresnel * (mirrored + highlight * key_color);
}

#endif
