#include "gl/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "base/embedded.hpp"
#include "wavetank/error.hpp"

namespace wavetank::gl {
namespace {

/// Cuts off and returns what comes before the next `separator`.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(head.size() + 1, text.size()));
    return head;
}

/// One stage's text. The #line directives number the files in the order of `files`.
struct StageSource {
    std::string text;
    std::vector<std::string_view> files;

    void append(std::string_view path, std::string_view defines) {
        if (std::ranges::find(files, path) != files.end()) return;
        const std::size_t file = files.size();
        files.push_back(path);
        if (file > 0) text += fmt::format("#line 1 {}\n", file);
        std::string_view rest = embedded_file(fmt::format("shaders/{}", path));
        for (int number = 1; !rest.empty(); ++number) {
            std::string_view line = take_until(rest, '\n');
            if (line.starts_with("#include")) {
                take_until(line, '"');
                append(take_until(line, '"'), {});
            } else if (line.starts_with("#version")) {
                text.append(line) += '\n';
                append_defines(defines);
            } else if (!line.starts_with("#extension GL_GOOGLE_include_directive")) {
                text.append(line) += '\n';
                continue;
            }
            text += fmt::format("#line {} {}\n", number + 1, file);
        }
    }

    void append_defines(std::string_view defines) {
        while (!defines.empty()) {
            std::string_view value = take_until(defines, ' ');
            const std::string_view name = take_until(value, '=');
            if (!name.empty()) text += fmt::format("#define {} {}\n", name, value.empty() ? "1" : value);
        }
    }
};

GLenum stage_of(std::string_view path) {
    if (path.ends_with(".vert")) return GL_VERTEX_SHADER;
    return path.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

std::string log_of(GLuint object, PFNGLGETSHADERINFOLOGPROC get) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

void attach_stage(GLuint program, const StageSource& source) {
    const char* text = source.text.c_str();
    const GLuint shader = glCreateShader(stage_of(source.files.front()));
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // lives as long as the program
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) return;
    throw Error(fmt::format("the graphics driver cannot compile a shader (files from 0: {}):\n{}",
                            fmt::join(source.files, ", "), log_of(shader, glGetShaderInfoLog)));
}

}  // namespace

Program::Program(std::initializer_list<std::string_view> paths, std::string_view defines, Rewrite rewrite)
    : Handle(GL_PROGRAM, fmt::format("{}", fmt::join(paths.begin(), paths.end(), " + "))) {
    apply_label();
    std::vector<StageSource> stages;
    for (const std::string_view path : paths) stages.emplace_back().append(path, defines);
    if (rewrite != nullptr) rewrite(stages.at(0).text, stages.at(1).text);
    for (const StageSource& stage : stages) attach_stage(id(), stage);
    glLinkProgram(id());
    GLint linked = 0;
    glGetProgramiv(id(), GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    throw Error(fmt::format("the graphics driver cannot link {}:\n{}", label(), log_of(id(), glGetProgramInfoLog)));
}

GLint Program::location(std::string_view name) const {
    auto found = locations_.find(name);
    if (found == locations_.end()) {
        const std::string key(name);
        found = locations_.emplace(key, glGetUniformLocation(id(), key.c_str())).first;
    }
    return found->second;
}

void Program::set(std::string_view name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(std::string_view name, unsigned value) const {
    glUniform1ui(location(name), value);
}

void Program::set(std::string_view name, float value) const {
    glUniform1f(location(name), value);
}

void Program::set(std::string_view name, const glm::vec2& value) const {
    glUniform2fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::vec3& value) const {
    glUniform3fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::vec4& value) const {
    glUniform4fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::ivec2& value) const {
    glUniform2iv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::ivec4& value) const {
    glUniform4iv(location(name), 1, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::mat3& value) const {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(std::string_view name, const glm::mat4& value) const {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

}  // namespace wavetank::gl
