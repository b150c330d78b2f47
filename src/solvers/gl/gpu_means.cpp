#include "solvers/gl/gpu_means.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "solvers/gl/delivery.hpp"
#include "solvers/gl/gpu_solver.hpp"

namespace wavetank {
namespace {

/// Cut or padded to another width.
Patch refitted(Patch patch, Rect rect) {
    if (patch.rect == rect) return patch;
    Patch result(rect);
    for_each_cell(rect.clipped(patch.rect), [&](int i, int j) { result.at(i, j) = patch.at(i, j); });
    return result;
}

std::string_view defines_for(Display display) {
    switch (display) {
        case Display::decibels: return "DECIBELS";
        case Display::amplitude: return "AMPLITUDE";
        case Display::phase: return "PHASE";
        default: return "";
    }
}

}  // namespace

GpuMeans::GpuMeans(Rect rect, std::shared_ptr<Kernels> kernels)
    : rect_(rect),
      padded_{rect.x0 / 4 * 4, rect.y0, groups_for(rect.x1, 4) * 4, rect.y1},
      kernels_(std::move(kernels)) {}

void GpuMeans::open(MeanChannel channel) {
    Channel planes;
    for (gl::Buffer* plane : {&planes.first, &planes.second, &planes.mean})
        allocate_zeros(*plane, padded_.area() * sizeof(float));
    slot(channel) = std::move(planes);
}

const gl::Program& GpuMeans::use_filter(Solver& solver, std::string_view defines) {
    const gl::Program& program = dynamic_cast<GpuSolver&>(solver).use_on_field("means", defines);
    program.set("rect", glm::ivec4(padded_.x0, padded_.y0, padded_.width() / 4, padded_.height()));
    return program;
}

void GpuMeans::run_filter(MeanChannel channel) {
    Channel& planes = slot(channel).value();
    planes.copy.reset();
    bind(BufferSlot::squares, planes.first);
    bind(BufferSlot::first_extra, planes.second);
    bind(BufferSlot::second_extra, planes.mean);
    glDispatchCompute(groups_for(padded_.width() / 4, 16), groups_for(padded_.height(), 8), 1);
}

void GpuMeans::seed(Solver& solver, const MeanSeed& seed) {
    const gl::Program& program = use_filter(solver, "SEED=1");
    const auto column = [&](std::size_t plane) { return glm::make_vec3(seed.weights.at(plane).data()); };
    program.set("squared", seed.channel == MeanChannel::squares ? 1 : 0);
    program.set("turn", glm::vec2(seed.versine, seed.cosecant));
    program.set("seeds", glm::mat3(column(0), column(1), column(2)));
    run_filter(seed.channel);
    storage_barrier();
}

void GpuMeans::add(Solver& solver, std::span<const MeanSample> samples) {
    const gl::Program& program = use_filter(solver, "SEED=0");
    for (const MeanSample& sample : samples) {
        program.set("input_terms", glm::vec3(sample.square, sample.linear, MeanSample::negligible));
        program.set("share", sample.share);
        program.set("mixture", glm::vec4(sample.of_input, sample.of_first, 1, sample.scale));
        run_filter(sample.channel);
    }
    storage_barrier();
}

Patch GpuMeans::download(const gl::Buffer& plane) const {
    Patch patch(padded_);
    read_back(plane, std::as_writable_bytes(std::span(patch.values)));
    return refitted(std::move(patch), rect_);
}

const Patch& GpuMeans::mean(MeanChannel channel) {
    Channel& planes = slot(channel).value();
    if (!planes.copy) planes.copy = download(planes.mean);
    return *planes.copy;
}

Later<std::vector<float>> GpuMeans::gather(MeanChannel channel, std::span<const Place> cells) {
    std::vector<std::uint32_t> places;
    places.reserve(cells.size());
    for (const auto [i, j] : cells) places.push_back((j - padded_.y0) * padded_.width() + i - padded_.x0);
    return deliver(*kernels_, slot(channel).value().mean, places);
}

bool GpuMeans::draw(Display display, float floor, const FieldPicture& picture) {
    const bool phasor = display == Display::amplitude || display == Display::phase;
    bind(BufferSlot::first_extra, slot(phasor ? MeanChannel::in_phase : MeanChannel::squares).value().mean);
    bind(BufferSlot::second_extra, slot(phasor ? MeanChannel::quadrature : MeanChannel::squares).value().mean);
    const gl::Program& program = kernels_->use("means_picture", defines_for(display));
    program.set("rect", glm::ivec4(rect_.x0 - padded_.x0, padded_.width(), rect_.width(), rect_.height()));
    program.set("lowest", floor);
    dispatch_picture(picture.texture, picture.width, picture.height, display == Display::phase ? GL_RG32F : GL_R32F);
    return true;
}

MeanPlanes GpuMeans::save(MeanChannel channel) {
    const Channel& planes = slot(channel).value();
    return {download(planes.first), download(planes.second), download(planes.mean)};
}

void GpuMeans::restore(MeanChannel channel, MeanPlanes planes) {
    Channel restored;
    for (std::size_t n = 0; gl::Buffer * plane : {&restored.first, &restored.second, &restored.mean})
        plane->upload<float>(refitted(std::move(planes.at(n++)), padded_).values, GL_DYNAMIC_COPY);
    slot(channel) = std::move(restored);
}

}  // namespace wavetank
