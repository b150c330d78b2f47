#include "gui/window/fake_input.hpp"

#include <X11/extensions/XTest.h>

#include <stdexcept>

namespace wavetank {

struct FakeInput::Connection {
    Display* display = XOpenDisplay(nullptr);
};

FakeInput::FakeInput() : connection_(std::make_unique<Connection>()) {
    if (connection_->display == nullptr) throw std::runtime_error("there is no X display");
}

FakeInput::~FakeInput() {
    release_all();
    XCloseDisplay(connection_->display);
}

void FakeInput::move(float x, float y) {
    XTestFakeMotionEvent(connection_->display, -1, static_cast<int>(x), static_cast<int>(y), CurrentTime);
    XSync(connection_->display, False);
}

void FakeInput::button(unsigned number, bool down) {
    held_.at(number) = down;
    XTestFakeButtonEvent(connection_->display, number, down ? True : False, CurrentTime);
    XSync(connection_->display, False);
}

void FakeInput::click(unsigned number) {
    button(number, true);
    button(number, false);
}

void FakeInput::tap(const char* key, const char* modifier) {
    Display* display = connection_->display;
    const auto send = [&](const char* name, Bool down) {
        if (name != nullptr)
            XTestFakeKeyEvent(display, XKeysymToKeycode(display, XStringToKeysym(name)), down, CurrentTime);
    };
    send(modifier, True);
    send(key, True);
    send(key, False);
    send(modifier, False);
    XSync(display, False);
}

void FakeInput::release_all() {
    for (unsigned number = 1; number < held_.size(); ++number) {
        if (held(number)) button(number, false);
    }
}

}  // namespace wavetank
