#include "gui/window/standby.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "base/stopwatch.hpp"
#include "gl/loader.hpp"
#include "gui/widgets/context_scope.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/window/framebuffer.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr auto first_standby_frame = std::chrono::milliseconds(100);
/// Without a GPU, these frames take their time from the job.
constexpr auto between_standby_frames = std::chrono::milliseconds(50);
/// The sign fades in, so that a run of slow steps does not make it flash.
constexpr double sign_appears = 0.3;
constexpr double sign_fades_in = 0.3;

/// A solver that one context deletes would keep its memory for as long as the other had its buffers bound.
void unbind_solver_buffers() {
    if (GLAD_GL_VERSION_4_3 == 0) return;
    for (GLuint slot = 8; slot-- > 0;) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, 0);
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(GL_TEXTURE_BUFFER, 0);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

/// Makes a context current on this thread until the end of the scope. Another context sees only finished work.
class BorrowedContext {
public:
    explicit BorrowedContext(const gl::GlfwWindow& window) {
        window.make_current();
        gl::debug_if_wanted();
    }
    BorrowedContext(const BorrowedContext&) = delete;
    BorrowedContext& operator=(const BorrowedContext&) = delete;
    ~BorrowedContext() {
        unbind_solver_buffers();
        glFinish();
        glfwMakeContextCurrent(nullptr);
    }
};

}  // namespace

/// It has an ImGui context of its own. The window's may be in mid-frame, and is gathering input for its next.
class Standby::Sign {
public:
    explicit Sign(double scale) {
        const ContextScope none(nullptr);
        gui_.emplace(nullptr, scale);
        context_ = ImGui::GetCurrentContext();
    }
    Sign(const Sign&) = delete;
    Sign& operator=(const Sign&) = delete;
    ~Sign() {
        const ContextScope own(context_);
        gui_.reset();
    }

    void draw(PixelSize size, double seconds, std::string_view words) {
        const ContextScope own(context_);
        gui_->begin_picture(size);
        ImGui::GetStyle().Alpha = static_cast<float>(std::min((seconds - sign_appears) / sign_fades_in, 1.0));
        const float unit = gui_->scale();
        const ImFont* font = gui_->font(Font::text);
        const ImVec2 half = text_size(font, words) * 0.5F + ImVec2(36, 13) * unit;
        const ImVec2 middle = gui_->size() * 0.5F;
        const ImVec2 hub{middle.x - half.x + 24 * unit, middle.y};
        const auto turn = static_cast<float>(std::fmod(5 * seconds, 2 * pi));
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddRectFilled(middle - half, middle + half, ImGui::GetColorU32(theme::raised), half.y);
        list.PathArcTo(hub, 8 * unit, turn, turn + 4.5F, 24);
        list.PathStroke(ImGui::GetColorU32(theme::accent), 0, 2.5F * unit);
        paint_text(list, font, hub + ImVec2(20 * unit, 0), {0, 0.5}, ImGui::GetColorU32(theme::text), words);
        gui_->end();
    }

private:
    std::optional<Gui> gui_;
    ImGuiContext* context_ = nullptr;
};

Standby::Standby(const gl::GlfwWindow& window, gl::SwapChain& swap_chain)
    : window_(&window), swap_chain_(&swap_chain) {}

Standby::~Standby() = default;

void Standby::run(const Job& job) {
    if (std::this_thread::get_id() != own_thread_) return job();  // asked for by the job itself
    try {
        if (!context_) context_.emplace(window_->shared());
    } catch (const Error&) {
        return job();  // a window that freezes meanwhile is better than one that cannot open the scene
    }
    unbind_solver_buffers();
    glFinish();
    const Stopwatch watch;
    std::future<void> done = std::async(std::launch::async, [&] {
        const BorrowedContext context(*context_);
        job();
    });
    for (auto wait = first_standby_frame; done.wait_for(wait) != std::future_status::ready;) {
        wait = between_standby_frames;
        waited_ = true;
        glfwPollEvents();
        if (!swap_chain_->hidden()) draw(watch.seconds());
    }
    done.get();
}

void Standby::keep_frame() {
    const auto [width, height] = framebuffer_size(*window_);
    if (width == 0 || height == 0) return;
    frame_.resize(width, height, gl::window_format);
    framebuffer_.attach(GL_COLOR_ATTACHMENT0, frame_);
    framebuffer_.bind(GL_DRAW_FRAMEBUFFER);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Standby::draw(double seconds) {
    const PixelSize size = framebuffer_size(*window_);
    if (size.width == 0 || size.height == 0) return;
    clear_window();
    if (frame_.width() > 0) {
        framebuffer_.bind(GL_READ_FRAMEBUFFER);
        glBlitFramebuffer(0, 0, frame_.width(), frame_.height(), 0, size.height, frame_.width(),
                          size.height - frame_.height(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
    if (seconds > sign_appears) {
        float scale = 1;
        glfwGetWindowContentScale(window_->handle(), &scale, nullptr);
        if (!sign_) sign_ = std::make_unique<Sign>(std::max(scale, 0.5F));
        const bool closing = glfwWindowShouldClose(window_->handle()) != 0;
        sign_->draw(size, seconds, closing ? "Closing when this is done…" : "Working on a large grid…");
    }
    swap_chain_->present();
    swap_chain_->acquire();
}

}  // namespace wavetank
