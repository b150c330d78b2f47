#include "gui/widgets/gui.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/embedded.hpp"
#include "base/tell.hpp"
#include "gui/widgets/theme.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

ImFont* add_font(std::string_view path, float pixels, const ImWchar* ranges, ImFontConfig config = {}) {
    const std::string_view bytes = embedded_file(path);
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
#if IMGUI_VERSION_NUM >= 19200
    // This version ignores `ranges`, and the text fonts have glyphs of their own among the icons' private codes.
    static constexpr std::array<ImWchar, 3> private_codes{0xE000, 0xF8FF, 0};
    if (!config.MergeMode) config.GlyphExcludeRanges = private_codes.data();
#endif
    // ImGui only reads the bytes.
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                                      std::round(pixels), &config, ranges);
}

}  // namespace

bool keys_are_queued() {
#if IMGUI_VERSION_NUM >= 18700
    for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsQueue) {
        if (event.Type == ImGuiInputEventType_Text || event.Type == ImGuiInputEventType_Key) return true;
    }
#endif
    return false;
}

void focus_next_field() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM == 19010
    // This version passes over any field outside the part of the window that was last clicked.
    ImGuiContext& context = *ImGui::GetCurrentContext();
    context.NavFocusScopeId = context.CurrentFocusScopeId;
#endif
}

float font_size(const ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    return font->LegacySize;
#else
    return font->FontSize * ImGui::GetIO().FontGlobalScale;
#endif
}

ImTextureID texture_id(unsigned gl_name) {
    // A pointer before 1.91.4 and an integer since, and only this cast makes either.
    return (ImTextureID)std::uintptr_t{gl_name};  // NOLINT(performance-no-int-to-ptr, modernize-avoid-c-style-cast)
}

void begin_padded_child(const char* name, ImVec2 size, ImVec2 padding) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, ImGuiWindowFlags_NoNav);
#else
    ImGui::BeginChild(name, size, false, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
    ImGui::PopStyleVar();
}

Gui::Gui(GLFWwindow* window, double scale) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = &extra_letters_;
    if (!ImGui_ImplOpenGL3_Init("#version 330")) {
        ImGui::DestroyContext();
        throw Error("cannot draw text without libGL; on Debian, install libgl1");
    }
    if (window_ != nullptr) {
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
    } else {
        set_scale(static_cast<float>(scale), 1);
    }
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    if (window_ != nullptr) ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::set_scale(float scale, float density) {
    if (scale == scale_ && density == density_ && !extra_letters_.pending()) return;
    [[maybe_unused]] const bool first = scale_ == 0;
    scale_ = scale;
    density_ = density;
    cache_.forget();
    ImGui::GetStyle() = theme::style(scale);
    ImGui::GetIO().Fonts->Clear();
    extra_letters_.start_over();
#if IMGUI_VERSION_NUM >= 19200
    const float font_scale = scale;  // ImGui itself draws glyphs at the display's density, and uploads them
#else
    const float font_scale = scale * density;
    ImGui::GetIO().FontGlobalScale = 1 / density;
#endif

    ImFontGlyphRangesBuilder icons;
    for (const char* glyph : icon::all) icons.AddText(glyph);
    icon_ranges_.clear();
    icons.BuildRanges(&icon_ranges_);
    ImFontConfig merged;
    merged.MergeMode = true;
    const auto add = [&](Font which, std::string_view path, float size) {
        fonts_.at(static_cast<std::size_t>(which)) = add_font(path, size * font_scale, text_ranges.data());
        add_font("fonts/icons.ttf", (size - 2) * font_scale, icon_ranges_.Data, merged);
        extra_letters_.merge(size * font_scale, which == Font::strong);
    };
    add(Font::text, "fonts/text.otf", 17);
    add(Font::small, "fonts/text.otf", 15);
    add(Font::strong, "fonts/strong.otf", 17);
    fonts_.at(static_cast<std::size_t>(Font::large)) =
        add_font("fonts/strong.otf", 28 * font_scale, text_ranges.data());
    extra_letters_.merge(28 * font_scale, true);
#if IMGUI_VERSION_NUM < 19200
    if (first) return;  // the back end makes its first texture itself
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Gui::note_key(int key, bool control) {
    if (key >= 0) tapped_keys_.push_back(key);
    if (control) tapped_keys_.push_back(GLFW_KEY_LEFT_CONTROL);
}

/// Before 1.87, ImGui only looks at which keys are down in each frame, so a quick tap is held for one.
void Gui::hold_tapped_keys() {
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    for (const int key : held_keys_) io.KeysDown[key] = glfwGetKey(window_, key) == GLFW_PRESS;
    for (const int key : tapped_keys_) io.KeysDown[key] = true;
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
#endif
    taps_ = held_keys_ = std::exchange(tapped_keys_, {});
}

/// Before 1.87 it has no queue for the mouse either, and would take all clicks for one, where the pointer is now.
void Gui::replay_late_button() {
    if (late_buttons_.empty()) return;
#if IMGUI_VERSION_NUM < 18700
    ImGui::GetIO().MousePos = late_buttons_.front().position;
    ImGui::GetIO().MouseDown[0] = late_buttons_.front().down;
#endif
    late_buttons_.erase(late_buttons_.begin());
}

void Gui::begin_window() {
    // X11 and Windows count a window in pixels and scale its content. Wayland and macOS scale its framebuffer.
    int width = 0;
    int pixels = 0;
    float content = 1;
    glfwGetWindowSize(window_, &width, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    glfwGetWindowContentScale(window_, &content, nullptr);
    const float ratio = width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
    const float density = std::round(20 * ratio) / 20;
    // A narrow window shrinks everything a little, in steps, to keep room for the panel.
    const float usual = zoom_ * std::fmax(content / density, 0.5F);
    const float room = std::floor(10 * static_cast<float>(width) / (theme::least_width_with_panel * usual)) / 10;
    set_scale(usual * std::clamp(room, 0.7F, 1.0F), density);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    hold_tapped_keys();
    replay_late_button();
    begin();
}

void Gui::begin_picture(PixelSize size) {
    set_scale(scale_, density_);  // for any new letters
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    ImGui_ImplOpenGL3_NewFrame();
    begin();
}

void Gui::compose_picture(PixelSize size, const std::function<void()>& draw) {
    begin_picture(size);
    draw();
    if (extra_letters_.pending()) {
        ImGui::EndFrame();
        begin_picture(size);
        draw();
    }
    for (const std::string& warning : take_warnings()) print_warning(warning);
}

void Gui::begin() {
    ImGui::NewFrame();
    size_ = ImGui::GetIO().DisplaySize;
    items_.clear();
}

void Gui::end() {  // NOLINT(readability-convert-member-functions-to-static): it ends this object's frame
    ImGui::Render();
    glUseProgram(0);  // ImGui 1.86 goes back to the program in use, even if that has been deleted meanwhile
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::end_cached(PixelBox tank) {
    ImGui::Render();
    glUseProgram(0);
    cache_.draw(*ImGui::GetDrawData(), tank, theme::surface);
}

void Gui::name_item(std::string_view name) {
    if (ImGui::IsItemVisible())
        items_.insert_or_assign(std::string(name), Area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

std::optional<Area> Gui::item(std::string_view name) const {
    const auto found = items_.find(name);
    return found == items_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace wavetank
