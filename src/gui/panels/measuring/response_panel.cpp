#include "gui/panels/measuring/response_panel.hpp"

#include <exception>
#include <utility>

#include "gui/panels/measuring/graph_export.hpp"
#include "response/refinement.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {

const Response* ResponsePanel::response(ResponseKind kind) const {
    const std::optional<Response>& made = page(kind).response;
    return made ? &*made : nullptr;
}

void ResponsePanel::open(ResponseKind kind) {
    job_.cancel();
    error_.clear();
    just_opened_ = !std::exchange(open_, true);
    request_.kind = kind;
    if (response(kind) == nullptr || stale(kind)) return measure();
    wants_strip_ = kind == ResponseKind::transmission;
}

void ResponsePanel::close() {
    job_.cancel();
    open_ = false;
    pages_ = {};
    request_ = {};
    error_.clear();
}

/// What was measured for other frequencies goes, or it would seem to be the answer to what the rows ask.
void ResponsePanel::ask(const ResponseRequest& request) {
    if (request.frequency != request_.frequency) {
        page(ResponseKind::far_field).response.reset();
        page(ResponseKind::power).response.reset();
    }
    request_ = request;
    page(request.kind).response.reset();
    measure();
}

// It is the document that is measured, as on the command line. The running scene may be a demonstration of a mode.
void ResponsePanel::measure() {
    if (open_) start(host_->session().document(), request_, false);
}

void ResponsePanel::check() {
    const Response* made = response(request_.kind);
    if (made != nullptr && made->change.empty()) start(made->scene, made->request, true);
}

void ResponsePanel::start(Scene scene, const ResponseRequest& request, bool finer) {
    error_.clear();
    checking_ = finer;
    job_.start([scene = std::move(scene), request, finer](const Background<Response>::Progress& progress) {
        return measure_response(finer ? refined(scene) : scene, request,
                                {cpu_solver_factory(background_threads()), progress});
    });
}

void ResponsePanel::collect() {
    Page& shown = page(request_.kind);
    try {
        std::optional<Response> made = job_.collect();
        if (!made) return;
        if (checking_ && shown.response) {
            shown.response->compare_with(*made);
        } else {
            shown.response = std::move(made);
            shown.plot.undo_zoom();
        }
        wants_strip_ = request_.kind == ResponseKind::transmission;
    } catch (const std::exception& error) {
        error_ = error.what();
    }
}

bool ResponsePanel::update() {
    collect();
    if (!open_) return false;
    const Scene document = host_->session().document();
    for (Page& each : pages_) each.stale = each.response && !each.response->holds_for(document);
    return std::exchange(wants_strip_, false);
}

void ResponsePanel::export_plot(ResponseKind kind, Plot::Export how) {
    const Response* made = response(kind);
    if (made == nullptr) return;
    if (kind == ResponseKind::power) return export_table(*host_, "power", made->table);
    const Chart& chart = made->findings.chart;
    const std::string usual_title = chart.polar ? "Far field" : chart.title;
    Graph graph = page(kind).plot.graph(chart);
    graph.title = made->scene.title.empty() ? usual_title : made->scene.title;
    // The picture is of the tank as it is now.
    graph.remark =
        how == Plot::Export::with_tank && stale(kind) ? "Measured before the tank was changed" : made->remark;
    graph.legend = made->findings.captions;
    export_graph(*host_, std::move(graph), made->table, how);
}

}  // namespace wavetank
