#pragma once

#include <array>
#include <memory>
#include <optional>

#include "gl/device.hpp"
#include "sim/solver.hpp"
#include "solvers/gl/kernel_shape.hpp"
#include "solvers/gl/sample_queue.hpp"
#include "solvers/gl/tile_table.hpp"

namespace wavetank {

/// Steps with OpenGL 4.3 compute shaders. Its context must be current whenever it is used.
class GpuSolver final : public Solver {
public:
    /// Throws an InputError that says how much the grid would need, if the device cannot hold it.
    GpuSolver(const std::shared_ptr<const Problem>& problem, const gl::Device& device, std::shared_ptr<Kernels> kernels,
              KernelShape shape);

    [[nodiscard]] std::string_view name() const override { return "gl"; }
    void load(std::shared_ptr<const Problem> problem) override;
    void advance(const Drive& drive) override;
    void finish() override { glFinish(); }
    void warm_up() override;
    [[nodiscard]] Patch read(Plane plane, Rect rect) override;
    void write(Plane plane, const Patch& patch) override { put(plane, patch, Transfer::write); }
    void add(Plane plane, const Patch& patch) override { put(plane, patch, Transfer::add); }
    void scale(float factor) override;
    [[nodiscard]] PmlState pml_state() override;
    void set_pml_state(const PmlState& pml) override;
    void gather_squares() override;
    void watch(std::span<const std::uint32_t> cells) override { samples_.watch(cells); }
    [[nodiscard]] std::vector<float> take_samples(bool wait) override { return samples_.take(wait); }
    void draw(float blend, FieldPicture& picture) override;

private:
    enum class Transfer { read, write, add };  // as in patch.comp

    struct Planes {
        gl::Buffer current{"field a"};
        gl::Buffer past{"field b"};
    };

    [[nodiscard]] Totals amplified_totals(float level, float gain) override;
    [[nodiscard]] const gl::Buffer& buffer(Plane plane) const;
    const gl::Program& use(std::string_view name, std::string_view defines = {});
    void bind_planes() const;
    void fill_ghosts(const gl::Buffer& plane, int depth) { fill_ghosts(plane, depth, problem_->grid.levels); }
    void fill_ghosts(const gl::Buffer& plane, int depth, int levels);
    void transfer(Plane plane, Rect rect, Transfer operation);
    void put(Plane plane, const Patch& patch, Transfer operation);

    [[nodiscard]] std::string open_defines() const;
    [[nodiscard]] std::string general_defines(const TileTable::Group& group) const;
    [[nodiscard]] std::string fused_defines(bool copy) const;
    [[nodiscard]] std::optional<TileTable::Split> plan_fusing(const Drive& drive);
    void take_step(const Drive& drive, int step, TileRange open);
    void step_membrane(TileRange open);
    void take_fused_steps(const Drive& drive, int first, const TileTable::Split& split);

    const gl::Program& use_water(std::string_view name, const std::string& defines, TileRange tiles);
    void bind_scratch() const;
    /// With `empty`, these dispatch each kernel on no tiles, which makes the driver compile it.
    void pass_surface(bool empty);
    void step_water(bool empty);
    /// Puts P₀ of u and of p into the scratch planes.
    void find_pressures();

    std::shared_ptr<const Problem> problem_;
    std::size_t largest_block_;
    std::shared_ptr<Kernels> kernels_;
    KernelShape shape_;
    std::optional<TileTable> table_;
    Planes planes_;
    std::optional<Planes> spare_;  ///< what fused steps write to
    std::optional<gl::Buffer> squares_;
    std::optional<gl::Buffer> scratch_;  ///< for the surface pass of water
    gl::Buffer pml_{"pml state"};
    gl::Buffer kicks_{"kicks"};
    gl::Buffer holds_{"holds"};
    gl::Buffer staging_{"staging"};
    std::array<BufferView, 4> views_{BufferView(0), BufferView(1), BufferView(2),
                                     BufferView(3)};  ///< as in planes.glsl and water.glsl
    SampleQueue samples_;
};

}  // namespace wavetank
