#include "gui/panels/measuring/graph_export.hpp"

#include <memory>
#include <utility>

namespace wavetank {
namespace {

void save_table(const std::filesystem::path& path, const std::vector<Column>& table) {
    OutputFile file = open_table(path);
    write_table(file, table);
    file.commit();
}

}  // namespace

void export_graph(Host& host, Graph graph, std::vector<Column> table, Plot::Export kind) {
    const Scene& scene = host.session().scene();
    const bool alone = kind == Plot::Export::alone;
    if (!alone) graph.tank = host.picture_of_tank(printed_view(scene), printed_tank_size(scene));
    if (graph.chart.gather) graph.chart.palette = printed_wave_colors();
    const auto kept = std::make_shared<const std::pair<Graph, std::vector<Column>>>(std::move(graph), std::move(table));
    const auto save = [&host, kept](const std::filesystem::path& path) {
        if (const std::string extension = lower_extension(path); extension == ".png" || extension == ".svg") {
            save_graph(path, kept->first);
        } else {
            save_table(path, kept->second);
        }
        host.announce(path);
    };
    using Names = std::vector<std::string>;
    host.choose_file({.purpose = FileRequest::Purpose::save,
                      .title = alone ? "Save the graph, or its numbers" : "Save the graph under the tank",
                      .extensions = alone ? Names{".csv", ".png", ".svg", ".npy"} : Names{".png", ".svg"},
                      .suggestion = kept->first.chart.key + ".png",
                      .chosen = save});
}

void export_table(Host& host, const std::string& name, std::vector<Column> table) {
    host.choose_file({.purpose = FileRequest::Purpose::save,
                      .title = "Save the numbers",
                      .extensions = {".csv", ".npy"},
                      .suggestion = name + ".csv",
                      .chosen = [&host, table = std::move(table)](const std::filesystem::path& path) {
                          save_table(path, table);
                          host.announce(path);
                      }});
}

}  // namespace wavetank
