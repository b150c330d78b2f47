#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace wavetank {

/// Gives tiles that are alike, such as those along a layer or inside one medium, the same array.
template <class T>
class RecentArrays {
public:
    std::shared_ptr<const T> operator()(const T& value) {
        constexpr std::size_t most = 8;
        const auto equal = std::ranges::find_if(recent_, [&](const auto& other) { return *other == value; });
        if (equal != recent_.end()) return *equal;
        if (recent_.size() == most) recent_.erase(recent_.begin());
        return recent_.emplace_back(std::make_shared<const T>(value));
    }

private:
    std::vector<std::shared_ptr<const T>> recent_;
};

}  // namespace wavetank
