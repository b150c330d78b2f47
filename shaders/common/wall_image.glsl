// Walls as they are seen in a mirror, or through water.
#ifndef WALL_IMAGE_GLSL
#define WALL_IMAGE_GLSL
#ifndef GLOWING
#define GLOWING 0  // 1 if all the walls glow
#endif
#include "common/display.glsl"
#include "common/ground.glsl"
#include "common/light.glsl"
#include "common/world.glsl"

float ground_texel() {
    return world.extent.x / float(textureSize(u_ground, 0).x);
}

// The colour of the wall at `place`, in linear light, and how squarely it faces the sun. The ray came along `heading`.
vec4 wall_face(vec2 place, vec2 heading) {
    float texel = ground_texel();
    vec2 before = place - 1.5 * texel * heading;
    vec4 ground = textureLod(u_ground, before / world.extent, 0.0);
    float facing_sun =
        (wall_distance(before + 3.0 * texel * normalize(world.key.xy), world.extent) - ground.x) / (3.0 * texel);
    return vec4(decode_srgb(ground.yzw), clamp(facing_sun, 0.0, 1.0));
}

// The light of the wall that a surface mirrors, and how much of the pixel that covers.
//
// Waves are drawn far steeper than they are high, and their own slopes would break an image into scattered blobs. So
// the ray feels only part of the slope. It is a cone, which softens the image away from the wall's foot.
vec4 mirrored_wall(vec3 position, vec3 normal) {
    vec3 ray = reflect(normalize(position - world.eye), normalize(vec3(0.3 * normal.xy, normal.z)));
    float across = length(ray.xy) + 1e-6;
    vec2 heading = ray.xy / across;
    float climb = max(ray.z, 0.03) / across;
    float spread = 0.03 + 0.3 * world.roughness * world.roughness;
    float room = max(u_wall_height - position.z, 1e-4);
    float reach = min(1.3 * room / climb, 0.4);

    float least = 0.7 * ground_texel();
    float gone = least;
    vec2 nearest = vec2(1.0, reach);  // the miss in widths of the cone, and how far along that is
    for (int i = 0; i < 24 && gone < reach && nearest.x > 0.0; ++i) {
        float clear = wall_distance(position.xy + gone * heading, world.extent);
        float miss = max(clear, 0.0) / (spread * gone + least);
        if (miss < nearest.x) nearest = vec2(miss, gone + clear);
        gone += clear + least;
    }
    float up = nearest.y * climb / room;  // from the waterline to the top
    float soft = min((spread * nearest.y + world.pixel) / room, 0.3);
    float cover = (1.0 - smoothstep(0.0, 1.0, nearest.x)) * (1.0 - smoothstep(1.0 - soft, 1.0 + soft, up));
    vec4 face = wall_face(position.xy + nearest.y * heading, heading);
    vec3 lamps = GLOWING == 1 ? vec3(1.3) : ambient_color + 0.45 * fill_color + key_color * (0.03 + 0.7 * face.a);
    return vec4(face.rgb * lamps * (0.75 + 0.4 * up), cover * (1.0 - smoothstep(0.2, 0.4, nearest.y)));
}

#endif
