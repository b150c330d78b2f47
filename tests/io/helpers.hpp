#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <typeinfo>

#include "io/files.hpp"
#include "io/process.hpp"
#include "support/temp_dir.hpp"

namespace wavetank {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The message of the exception that `action` throws, which must be exactly an `Expected`: the type sets the exit
/// status.
template <typename Expected>
std::string message_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_TRUE(typeid(error) == typeid(Expected)) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return "";
}

inline std::string bytes_of(const std::filesystem::path& path) {
    return read_file(path, 1 << 26);
}

/// What a program prints. It must succeed.
inline std::string output_of(std::vector<std::string> arguments) {
    const ProcessResult result = Process(std::move(arguments)).wait();
    EXPECT_EQ(result.status, 0) << result.output;
    return result.output;
}

/// Runs Python in `folder`, with NumPy as np.
inline std::string python(const TempDir& folder, const std::string& code) {
    return output_of({PYTHON, "-c", "import os, sys, numpy as np\nos.chdir(sys.argv[1])\n" + code, folder.path()});
}

/// Sets an environment variable until the end of the scope.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* const before = std::getenv(name)) before_ = before;
        setenv(name, value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

}  // namespace wavetank
