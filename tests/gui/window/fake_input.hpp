#pragma once

#include <array>
#include <memory>

namespace wavetank {

/// Input through the X server's test extension: as real as xdotool's, without a process for each event.
/// Each call returns once the server has the event.
class FakeInput {
public:
    FakeInput();
    FakeInput(const FakeInput&) = delete;
    FakeInput& operator=(const FakeInput&) = delete;
    ~FakeInput();

    void move(float x, float y);
    void button(unsigned number, bool down);
    void click(unsigned number);
    /// Keys go by X's names.
    void tap(const char* key, const char* modifier = nullptr);
    [[nodiscard]] bool held(unsigned number) const { return held_.at(number); }
    void release_all();

private:
    struct Connection;  // X's headers define Window, Status and None
    std::unique_ptr<Connection> connection_;
    std::array<bool, 6> held_{};
};

}  // namespace wavetank
