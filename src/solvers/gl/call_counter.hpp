#pragma once

namespace wavetank {

/// How often the program has asked OpenGL for each of these.
struct CallCounts {
    int dispatches = 0;
    int barriers = 0;
    int allocations = 0;  ///< of a buffer's storage
    int read_backs = 0;   ///< of a buffer
    int finishes = 0;
};

/// Stands between the program and the driver while it lives, so that no call goes uncounted. Only one may live at once.
class CallCounter {
public:
    CallCounter();
    CallCounter(const CallCounter&) = delete;
    CallCounter& operator=(const CallCounter&) = delete;
    ~CallCounter();

    [[nodiscard]] const CallCounts& counts() const { return counts_; }

private:
    CallCounts counts_;
};

}  // namespace wavetank
