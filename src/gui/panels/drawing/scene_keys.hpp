#pragma once

#include "gui/panels/part.hpp"

namespace wavetank {

/// Rows for every key of a scene that belongs to no item, a table at a time.
class SceneKeys {
public:
    void draw(Sheet& sheet, Session& session);

private:
    template <class T>
    void draw_entries(Sheet& sheet, Session& session, const std::vector<T>& entries, std::vector<T> Scene::*list,
                      const char* add_label, const T& fresh);

    std::size_t table_ = 0;
    std::size_t entry_ = 0;  ///< which slider, poke or change is shown
};

}  // namespace wavetank
