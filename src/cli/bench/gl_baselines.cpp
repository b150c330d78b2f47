#include <utility>

#include "cli/bench/contender.hpp"
#include "scene/wave_kind.hpp"
#include "solvers/gl/dispatch.hpp"

namespace wavetank {
namespace {

class NaiveKernel final : public Contender {
public:
    explicit NaiveKernel(int side) : side_(side) {
        const std::vector<float> start = random_field(side);
        current_.upload(std::span(start), GL_DYNAMIC_COPY);
        past_.upload(std::span(start), GL_DYNAMIC_COPY);
    }

    void advance(int steps) override {
        const Tank tank = open_water(side_).tank;
        program_.use();
        program_.set("side", side_);
        program_.set("speed", static_cast<float>(tank.speed));
        program_.set("h", static_cast<float>(tank.cell()));
        program_.set("dt", static_cast<float>(WaveKind(tank).time_step()));
        for (int step = 0; step < steps; ++step) {
            bind(BufferSlot::current, current_);
            bind(BufferSlot::past, past_);
            dispatch_folded(side_ * side_, 256);
            storage_barrier();
            std::swap(current_, past_);
        }
        glFinish();
    }

    std::vector<float> field() override {
        std::vector<float> values(current_.size() / sizeof(float));
        read_back(current_, std::as_writable_bytes(std::span(values)));
        return values;
    }

private:
    int side_;
    gl::Program program_ = gl::Program(std::initializer_list<std::string_view>{"bench/naive.comp"});
    gl::Buffer current_{"naive a"};
    gl::Buffer past_{"naive b"};
};

class FragmentMethod final : public Contender {
public:
    explicit FragmentMethod(int side) : side_(side) {
        std::vector<float> start;
        for (const float height : random_field(side)) start.insert(start.end(), {height, 0});
        for (Target* target : {&current_, &next_}) {
            target->texture.resize(side, side, GL_RG32F);
            target->texture.upload(std::span<const float>(start));
            target->texture.set_filter(GL_NEAREST);
            target->framebuffer.attach(GL_COLOR_ATTACHMENT0, target->texture);
        }
    }

    void advance(int steps) override {
        const double courant = open_water(side_).tank.courant;
        program_.use();
        program_.set("stiffness", static_cast<float>(courant * courant));
        vertices_.bind();
        glViewport(0, 0, side_, side_);
        for (int step = 0; step < steps; ++step) {
            next_.framebuffer.bind();
            current_.texture.bind(0);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            std::swap(current_, next_);
        }
        glFinish();
    }

    std::vector<float> field() override {
        std::vector<float> values(static_cast<std::size_t>(side_) * side_);
        current_.framebuffer.bind();
        glReadPixels(0, 0, side_, side_, GL_RED, GL_FLOAT, values.data());
        return values;
    }

private:
    struct Target {
        gl::Texture texture{"fragment state"};
        gl::Framebuffer framebuffer{"fragment state"};
    };

    int side_;
    gl::Program program_ = gl::Program(std::initializer_list<std::string_view>{"bench/cover.vert", "bench/step.frag"});
    gl::VertexArray vertices_{"cover"};
    Target current_;
    Target next_;
};

}  // namespace

std::unique_ptr<Contender> naive_compute_kernel(int side) {
    return std::make_unique<NaiveKernel>(side);
}

std::unique_ptr<Contender> fragment_shader_method(int side) {
    return std::make_unique<FragmentMethod>(side);
}

}  // namespace wavetank
