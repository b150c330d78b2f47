#pragma once

#include <vector>

#include "gui/panels/measuring/graph.hpp"
#include "gui/panels/measuring/plot.hpp"
#include "gui/panels/part.hpp"

// These take their numbers at once, because the wave runs on while the file is being chosen.
namespace wavetank {

/// Asks for a file, and saves the graph or the table there, as the extension says.
void export_graph(Host& host, Graph graph, std::vector<Column> table, Plot::Export kind);
/// The same for numbers that have no graph.
void export_table(Host& host, const std::string& name, std::vector<Column> table);

}  // namespace wavetank
