#include "lab/lab.hpp"

namespace wavetank {

Lab::Lab(Host& host) : host_(&host) {}

}  // namespace wavetank
