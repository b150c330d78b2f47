#pragma once

#include "ui/part.hpp"

namespace wavetank {

/// The instruments: plots, read-outs and exports.
class Lab : public Part {
public:
    explicit Lab(Host& host);

private:
    Host* host_;
};

}  // namespace wavetank
