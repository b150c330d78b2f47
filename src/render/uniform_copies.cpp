#include "render/uniform_copies.hpp"

#include <fmt/format.h>

#include <sstream>
#include <string_view>
#include <utility>

namespace wavetank {

void copy_uniforms(std::string& vertex, std::string& fragment) {
    constexpr std::string_view keyword = "uniform ";
    constexpr std::string_view entry = "void main()";
    std::string declarations;
    std::string assignments;
    std::istringstream lines(std::exchange(fragment, {}));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(keyword) || line.starts_with("uniform sampler")) {
            fragment += line + '\n';
            continue;
        }
        const std::string declaration = line.substr(0, line.find(';') + 1);
        const std::size_t start = line.find(' ', keyword.size()) + 1;
        const std::size_t end = line.find_first_of("[;");
        const std::string name = line.substr(start, end - start);
        const std::string copy = fmt::format("{}{}_copy{}", line.substr(keyword.size(), start - keyword.size()), name,
                                             declaration.substr(end));
        fragment += fmt::format("flat in {0}\n#define {1} {1}_copy\n", copy, name);
        if (vertex.find(declaration) == std::string::npos) declarations += declaration + '\n';
        declarations += fmt::format("flat out {}\n", copy);
        assignments += fmt::format("{0}_copy = {0};\n", name);
    }
    vertex.replace(vertex.find(entry), entry.size(), "void own_main()");
    vertex += fmt::format("{}{} {{\n{}own_main();\n}}\n", declarations, entry, assignments);
}

}  // namespace wavetank
