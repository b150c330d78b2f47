#pragma once

#include <functional>
#include <vector>

#include "solvers/cpu/kernels.hpp"
#include "solvers/cpu/workers.hpp"

namespace wavetank {

/// Shares the rows of a sweep among threads. Each band goes through the stages as a trapezoid, which needs nothing from
/// its neighbours, and the triangles left between them are the seams.
class Bands {
public:
    /// Calls `take` with wedges that cover each row at each stage once, each after those that it depends on.
    void run(Workers& workers, int threads, const Axis& rows, int stages, const std::function<void(Wedge)>& take);

private:
    /// The first row of each band, and the last band's end. No band is narrower than `least`.
    [[nodiscard]] std::vector<int> boundaries(int rows, int least) const;
    void rebalance(const std::vector<int>& boundaries, const std::vector<double>& seconds);

    std::vector<double> shares_;  ///< of the rows, for each band
};

}  // namespace wavetank
