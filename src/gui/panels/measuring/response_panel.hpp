#pragma once

#include <array>
#include <optional>
#include <string>

#include "gui/panels/measuring/background.hpp"
#include "gui/panels/measuring/plot.hpp"
#include "gui/panels/measuring/response.hpp"
#include "gui/panels/part.hpp"

namespace wavetank {

/// Transmission, far field and power, in the Measure tab. response_panel.cpp has what it does, and response_view.cpp
/// what it draws.
class ResponsePanel {
public:
    explicit ResponsePanel(Host& host) : host_(&host) {}

    /// Turns to a kind of measurement, and makes it unless it has been made.
    void open(ResponseKind kind);
    /// Forgets all.
    void close();
    /// Returns whether a transmission wants the strip.
    bool update();

    [[nodiscard]] bool is_open() const { return open_; }
    [[nodiscard]] bool measuring() const { return job_.running(); }
    [[nodiscard]] bool at_rest() const { return job_.at_rest(); }
    /// Null until one has been made.
    [[nodiscard]] const Response* response(ResponseKind kind) const;
    /// Whether the scene has changed since.
    [[nodiscard]] bool stale(ResponseKind kind) const { return page(kind).response && page(kind).stale; }
    /// Why the latest try has failed.
    [[nodiscard]] const std::string& error() const { return error_; }

    void draw_tab(Sheet& sheet);
    /// There must be a response of that kind.
    void draw_plot(Sheet& sheet, ResponseKind kind, Area area);

private:
    struct Page {
        std::optional<Response> response;
        bool stale = false;
        Plot plot;
    };

    [[nodiscard]] const Page& page(ResponseKind kind) const { return pages_.at(static_cast<std::size_t>(kind)); }
    [[nodiscard]] Page& page(ResponseKind kind) { return pages_.at(static_cast<std::size_t>(kind)); }
    void ask(const ResponseRequest& request);
    void measure();
    void check();
    void start(Scene scene, const ResponseRequest& request, bool finer);
    void collect();
    void export_plot(ResponseKind kind, Plot::Export how);

    void draw_request(Sheet& sheet);
    void draw_state(Sheet& sheet, ResponseKind kind);
    void draw_response(Sheet& sheet, ResponseKind kind);

    Host* host_;
    bool open_ = false;
    std::array<Page, 3> pages_;
    ResponseRequest request_;  ///< as it was typed
    std::string error_;
    bool just_opened_ = false;
    bool wants_strip_ = false;
    bool checking_ = false;  ///< the job is on a finer grid
    Background<Response> job_;
};

}  // namespace wavetank
