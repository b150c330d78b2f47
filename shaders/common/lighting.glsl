// A small studio: a warm key light, a cool fill, a dim sky, and a big soft box for the water to mirror.
#include "common/stage.glsl"

struct Material {
    vec3 color;
    float roughness;
    float metalness;
};

const vec3 key_color = vec3(1.0, 0.93, 0.82);

// A direction given as right, ahead and up from where the camera stands.
vec3 from_camera(vec3 direction) {
    vec3 d = normalize(direction);
    return vec3(d.x * vec2(u_heading.y, -u_heading.x) + d.y * u_heading, d.z);
}

// What a surface mirrors in `direction`. Roughness blurs the lamps' edges.
vec3 studio(vec3 direction, float roughness) {
    float blur = 0.012 + 0.6 * roughness * roughness;
    float height = abs(direction.z);
    vec3 sky = mix(vec3(0.50, 0.66, 0.85), vec3(0.10, 0.17, 0.32), height * (2.0 - height));
    sky *= 0.25 + 0.75 * smoothstep(-0.2 - blur, blur, direction.z);

    float box = dot(direction, from_camera(vec3(-0.42, 0.86, 0.30)));
    float glow = max(box, 0.0) * box;
    glow *= glow;
    float lamp = smoothstep(0.955 - blur, 0.965 + blur, box);
    return sky + vec3(0.92, 0.96, 1.0) * (1.1 * glow * glow + 3.2 * lamp / (1.0 + 3.0 * blur));
}

// `sun` is the part of the key light that arrives, and `open` the part of the sky.
vec3 shade(Material material, vec3 position, vec3 normal, float sun, float open) {
    vec3 view = normalize(u_eye - position);
    float facing = max(dot(normal, view), 0.02);
    float key = max(dot(normal, u_key), 0.0) * sun;
    float fill = max(dot(normal, from_camera(vec3(0.75, -0.5, 0.45))), 0.0);
    vec3 diffuse = 1.05 * key * key_color +
                   open * (vec3(0.24, 0.27, 0.32) + 0.09 * normal.z + fill * vec3(0.27, 0.28, 0.30));

    // Schlick's Fresnel term.
    vec3 head_on = mix(vec3(0.04), 0.12 + 0.88 * material.color, material.metalness);
    float grazing = (1.0 - facing) * (1.0 - facing);
    grazing *= grazing * (1.0 - facing) * (1.0 - material.roughness);
    vec3 fresnel = head_on + (1.0 - head_on) * grazing * 0.7;

    // GGX, widened by the key light's own size.
    vec3 halfway = view + u_key;
    float aligned = dot(normal, halfway);
    float alpha = 0.03 + material.roughness * material.roughness;
    float lobe = alpha / (1.0 + (alpha * alpha - 1.0) * aligned * aligned / dot(halfway, halfway));
    float highlight = 1.1 * lobe * lobe * key / dot(halfway, halfway);

    vec3 mirrored = studio(2.0 * facing * normal - view, material.roughness) * open * (0.65 + 0.35 * sun);
    return material.color * diffuse * (1.0 - 0.8 * material.metalness) + fresnel * (mirrored + highlight * key_color);
}
