#include "gui/window/input.hpp"

#include <GLFW/glfw3.h>

#include <cctype>
#include <utility>

namespace wavetank {
namespace {

using Kind = InputEvent::Kind;

/// GLFW names keys by where they are on a US keyboard. A shortcut's letter is the one printed on the key.
int key_as_printed(int key, int scancode) {
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return key - GLFW_KEY_KP_0 + GLFW_KEY_0;
    const char* name = key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scancode) : nullptr;
    const bool known = name != nullptr && ((name[0] >= 'a' && name[0] <= 'z') || name[0] == '.');
    return known ? std::toupper(name[0]) : key;
}

bool holds_control(int modifiers) {
    return (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
}

}  // namespace

Input& Input::of(GLFWwindow* window) {
    Input& input = *static_cast<Input*>(glfwGetWindowUserPointer(window));
    input.stirred_ = true;
    return input;
}

Input::Input(GLFWwindow* window) : window_(window) {
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window_, &x, &y);
    pointer_ = {static_cast<float>(x), static_cast<float>(y)};
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* source, double right, double down) {
        of(source).pointer_ = {static_cast<float>(right), static_cast<float>(down)};
        const auto held = [&](int left_key, int right_key) {
            return glfwGetKey(source, left_key) == GLFW_PRESS || glfwGetKey(source, right_key) == GLFW_PRESS;
        };
        of(source).add({.kind = Kind::move,
                        .control = held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
                        .shift = held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* source, int button, int action, int modifiers) {
        of(source).add({action == GLFW_PRESS ? Kind::press : Kind::release,
                        {},
                        button,
                        holds_control(modifiers),
                        (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* source, double /*sideways*/, double turn) {
        of(source).add({.kind = Kind::wheel, .turn = turn});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* source, int key, int scancode, int action, int modifiers) {
        Input& input = of(source);
        if (action == GLFW_RELEASE || (modifiers & GLFW_MOD_ALT) != 0) return;  // Alt+Tab is the desktop's
        input.add({action == GLFW_PRESS ? Kind::key : Kind::key_repeat,
                   {},
                   key_as_printed(key, scancode),
                   holds_control(modifiers),
                   (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* source, int count, const char** files) {
        if (count > 0) of(source).dropped_.emplace_back(*files);
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* source) { of(source); });
    glfwSetFramebufferSizeCallback(
        window_, [](GLFWwindow* source, int /*width*/, int /*height*/) { of(source).resized_ = true; });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* source, int /*entered*/) { of(source); });
}

Input::~Input() {
    glfwSetCursorPosCallback(window_, nullptr);
    glfwSetMouseButtonCallback(window_, nullptr);
    glfwSetScrollCallback(window_, nullptr);
    glfwSetKeyCallback(window_, nullptr);
    glfwSetDropCallback(window_, nullptr);
    glfwSetWindowRefreshCallback(window_, nullptr);
    glfwSetFramebufferSizeCallback(window_, nullptr);
    glfwSetCursorEnterCallback(window_, nullptr);
}

void Input::add(InputEvent event) {
    event.position = pointer_;
    events_.push_back(event);
}

std::vector<InputEvent> Input::take() {
    stirred_ = resized_ = false;
    return std::exchange(events_, {});
}

}  // namespace wavetank
