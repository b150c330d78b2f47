#pragma once

#include <stdexcept>

namespace wavetank {

/// Something failed while running: a full disk, a lost device. The message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The input or the call was wrong. The message starts with the file and line, where there is one.
class InputError : public Error {
public:
    using Error::Error;
};

}  // namespace wavetank
