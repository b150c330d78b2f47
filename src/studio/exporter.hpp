#pragma once

#include "ui/part.hpp"

namespace wavetank {

/// Takes, and the export dialog.
class Exporter : public Part {
public:
    explicit Exporter(Host& host);

private:
    Host* host_;
};

}  // namespace wavetank
