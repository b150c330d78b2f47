#include "studio/exporter.hpp"

namespace wavetank {

Exporter::Exporter(Host& host) : host_(&host) {}

}  // namespace wavetank
