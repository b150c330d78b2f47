#pragma once

#include <imgui.h>

#include <string>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace wavetank {

struct InputEvent {
    enum class Kind { move, press, release, wheel, key, key_repeat };

    Kind kind;
    ImVec2 position;  ///< of the pointer, in the window's units
    int code = 0;     ///< GLFW's button or key
    bool control = false;
    bool shift = false;
    double turn = 0;  ///< of the wheel, away from the user
};

/// Queues a window's input, so that a tap or a bend in a drag that falls between two frames is not lost.
/// Make it before ImGui's back end, which then passes events on.
class Input {
public:
    explicit Input(GLFWwindow* window);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    [[nodiscard]] std::vector<InputEvent> take();
    /// The first file of each drop.
    [[nodiscard]] std::vector<std::string> take_dropped() { return std::exchange(dropped_, {}); }
    /// Whether anything has happened to the window since the last take().
    [[nodiscard]] bool stirred() const { return stirred_; }
    [[nodiscard]] bool resized() const { return resized_; }
    [[nodiscard]] ImVec2 pointer() const { return pointer_; }

private:
    static Input& of(GLFWwindow* window);
    void add(InputEvent event);

    GLFWwindow* window_;
    std::vector<InputEvent> events_;
    std::vector<std::string> dropped_;
    ImVec2 pointer_{-1, -1};
    bool stirred_ = true;
    bool resized_ = false;
};

}  // namespace wavetank
