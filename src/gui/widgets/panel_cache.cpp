#include "gui/widgets/panel_cache.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace wavetank {
namespace {

PixelBox common_part(PixelBox a, PixelBox b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

PixelBox box_round(PixelBox a, PixelBox b) {
    if (a.empty()) return b;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

/// Rounded as ImGui's back end rounds it.
PixelBox scissor_box(ImVec4 clip, int height) {
    const int left = static_cast<int>(clip.x);
    const int bottom = height - static_cast<int>(static_cast<float>(height) - clip.w);
    return {left, bottom - static_cast<int>(clip.w - clip.y), left + static_cast<int>(clip.z - clip.x), bottom};
}

/// The pixels whose centres it may cover.
PixelBox box_of(const std::array<ImDrawVert, 3>& corners) {
    const auto& [a, b, c] = corners;
    const auto pixel = [](float place) { return static_cast<int>(std::min(std::max(-1.0F, place), 1e6F)); };
    return {pixel(std::min({a.pos.x, b.pos.x, c.pos.x}) + 0.4F), pixel(std::min({a.pos.y, b.pos.y, c.pos.y}) + 0.4F),
            pixel(std::max({a.pos.x, b.pos.x, c.pos.x}) + 0.6F), pixel(std::max({a.pos.y, b.pos.y, c.pos.y}) + 0.6F)};
}

bool uses_font_texture(const ImDrawCmd& command) {
#if IMGUI_VERSION_NUM >= 19200
    return command.TexRef._TexData != nullptr;
#else
    return command.TextureId == ImGui::GetIO().Fonts->TexID;
#endif
}

void move_vertices(ImDrawData& data, ImVec2 scale, float shift_y) {
    for (int n = 0; n < data.CmdListsCount; ++n) {
        for (ImDrawVert& vertex : data.CmdLists[n]->VtxBuffer) {
            vertex.pos = {vertex.pos.x * scale.x, vertex.pos.y * scale.y + shift_y};
        }
    }
}

/// From ImGui's units to the framebuffer's.
PixelSize convert_to_pixels(ImDrawData& data) {
    const ImVec2 scale = std::exchange(data.FramebufferScale, {1, 1});
    const PixelSize size{static_cast<int>(data.DisplaySize.x * scale.x),
                         static_cast<int>(data.DisplaySize.y * scale.y)};
    move_vertices(data, scale, 0);
    data.ScaleClipRects(scale);
    data.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    return size;
}

}  // namespace

/// `visit` gets each triangle that may touch `within`, and the run of that triangle alone.
template <class Visit>
void PanelCache::for_each_triangle(const ImDrawData& data, PixelBox within, Visit visit) const {
    for (int n = 0; n < data.CmdListsCount; ++n) {
        const ImDrawList& list = *data.CmdLists[n];
        for (int c = 0; c < list.CmdBuffer.Size; ++c) {
            const ImDrawCmd& command = list.CmdBuffer[c];
            const PixelBox clip = common_part(scissor_box(command.ClipRect, size_.height), within);
            if (clip.empty()) continue;
            const int frame = uses_font_texture(command) ? 0 : ImGui::GetFrameCount();
            const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
            for (unsigned i = command.IdxOffset; i < command.IdxOffset + command.ElemCount; i += 3) {
                const ImDrawIdx* index = list.IdxBuffer.Data + i;
                const std::array corners{vertices[index[0]], vertices[index[1]], vertices[index[2]]};
                const PixelBox box = common_part(box_of(corners), clip);
                if (!box.empty()) visit(Triangle{corners, box, frame}, Run{n, c, i, 3, clip});
            }
        }
    }
}

PixelBox PanelCache::Band::damage() const {
    const auto same = [](const Triangle& a, const Triangle& b) {
        return std::memcmp(&a, &b, sizeof(Triangle)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
    };
    const auto [old_first, new_first] = std::ranges::mismatch(drawn, wanted, same);
    const auto [old_last, new_last] = std::mismatch(drawn.rbegin(), std::make_reverse_iterator(old_first),
                                                    wanted.rbegin(), std::make_reverse_iterator(new_first), same);
    PixelBox all;
    for (const Triangle& gone : std::span(old_first, old_last.base())) all = box_round(all, gone.box);
    for (const Triangle& come : std::span(new_first, new_last.base())) all = box_round(all, come.box);
    return all;
}

std::vector<PanelCache::Run> PanelCache::runs_in(const ImDrawData& data, PixelBox box) const {
    std::vector<Run> runs;
    for_each_triangle(data, box, [&](const Triangle& /*unused*/, const Run& run) {
        if (runs.empty() || runs.back().list != run.list || runs.back().command != run.command) runs.push_back(run);
        runs.back().count = run.first + run.count - runs.back().first;
    });
    return runs;
}

void PanelCache::draw_runs(ImDrawData& data, const std::vector<Run>& runs) {
    std::vector<ImVector<ImDrawCmd>> originals(data.CmdListsCount);
    const auto swap_commands = [&] {
        for (int n = 0; n < data.CmdListsCount; ++n) data.CmdLists[n]->CmdBuffer.swap(originals[n]);
    };
    swap_commands();
    for (const Run& run : runs) {
        ImDrawCmd command = originals[run.list][run.command];
        command.IdxOffset = run.first;
        command.ElemCount = run.count;
        command.ClipRect = {static_cast<float>(run.clip.left), static_cast<float>(run.clip.top),
                            static_cast<float>(run.clip.right), static_cast<float>(run.clip.bottom)};
        data.CmdLists[run.list]->CmdBuffer.push_back(command);
    }
    ImGui_ImplOpenGL3_RenderDrawData(&data);
    swap_commands();
}

void PanelCache::sort_into_bands(const ImDrawData& data) {
    for (Band& band : bands_) {
        band.drawn.swap(band.wanted);
        band.wanted.clear();
    }
    for_each_triangle(data, {0, 0, size_.width, size_.height}, [&](const Triangle& triangle, const Run& /*unused*/) {
        for (Band& band : bands_) {
            const PixelBox box = common_part(triangle.box, band.box);
            if (!box.empty()) band.wanted.push_back({triangle.corners, box, triangle.frame});
        }
    });
}

/// Leaves `data` upside down.
void PanelCache::repaint(ImDrawData& data, const std::array<PixelBox, 4>& boxes, ImU32 background) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(background);
    glClearColor(color.x, color.y, color.z, 1);
    std::vector<Run> runs;
    glEnable(GL_SCISSOR_TEST);
    for (const PixelBox& box : boxes) {
        if (box.empty()) continue;
        glScissor(box.left, box.top, box.right - box.left, box.bottom - box.top);
        glClear(GL_COLOR_BUFFER_BIT);
        for (Run run : runs_in(data, box)) {
            run.clip = {run.clip.left, size_.height - run.clip.bottom, run.clip.right, size_.height - run.clip.top};
            runs.push_back(run);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    // The nudge gives a pixel whose centre is on a level edge to the same side as in the window.
    move_vertices(data, {1, -1}, static_cast<float>(size_.height) - 1.0F / 256);
    if (!runs.empty()) draw_runs(data, runs);
}

void PanelCache::draw(ImDrawData& data, PixelBox tank, ImU32 background) {
    const PixelSize size = convert_to_pixels(data);
    const auto [width, height] = size;
    if (width < 1 || height < 1) return;
    const bool resized = std::exchange(size_, size) != size;
    tank = common_part(tank, {0, 0, width, height});
    if (tank.empty()) tank = {};
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_runs(data, runs_in(data, tank));

    const std::array<PixelBox, 4> boxes{{{0, 0, width, tank.top},
                                         {0, tank.top, tank.left, tank.bottom},
                                         {tank.right, tank.top, width, tank.bottom},
                                         {0, tank.bottom, width, height}}};
    const bool moved = resized || !std::ranges::equal(boxes, bands_, {}, {}, &Band::box);
    // A new layout starts empty, or each band would keep room for the most that it ever held.
    for (std::size_t n = 0; moved && n < boxes.size(); ++n) bands_.at(n) = {.box = boxes.at(n)};
    sort_into_bands(data);
    std::array<PixelBox, 4> damage = boxes;
    if (!moved) std::ranges::transform(bands_, damage.begin(), &Band::damage);
    picture_.begin(size, gl::window_format);
    repaint(data, damage, background);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    for (const PixelBox& box : boxes) {
        glBlitFramebuffer(box.left, box.top, box.right, box.bottom, box.left, height - box.top, box.right,
                          height - box.bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace wavetank
