#pragma once

#include <functional>
#include <glm/fwd.hpp>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "gl/objects.hpp"

namespace wavetank::gl {

class Program : public Handle {
public:
    /// Changes the text of the first two stages before they are compiled.
    using Rewrite = void (*)(std::string& vertex, std::string& fragment);

    /// Compiles and links embedded files, named from shaders/, such as "view/flat.frag". The extension gives the
    /// stage. `defines` is like "A=1 B=2". Throws an Error with the driver's log.
    Program(std::initializer_list<std::string_view> paths, std::string_view defines = {}, Rewrite rewrite = nullptr);

    void use() const { glUseProgram(id()); }

    // The program must be in use. A uniform that the compiler has removed is ignored.
    void set(std::string_view name, int value) const;
    void set(std::string_view name, unsigned value) const;
    void set(std::string_view name, float value) const;
    void set(std::string_view name, const glm::vec2& value) const;
    void set(std::string_view name, const glm::vec3& value) const;
    void set(std::string_view name, const glm::vec4& value) const;
    void set(std::string_view name, const glm::ivec2& value) const;
    void set(std::string_view name, const glm::ivec4& value) const;
    void set(std::string_view name, const glm::mat3& value) const;
    void set(std::string_view name, const glm::mat4& value) const;

    [[nodiscard]] GLint location(std::string_view name) const;

private:
    mutable std::map<std::string, GLint, std::less<>> locations_;
};

}  // namespace wavetank::gl
