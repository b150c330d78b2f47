#pragma once

#include <array>
#include <memory>
#include <optional>

#include "gl/device.hpp"
#include "sim/solver.hpp"
#include "solvers/gl/kernel_shape.hpp"
#include "solvers/gl/sample_queue.hpp"
#include "solvers/gl/tile_table.hpp"
#include "solvers/gl/touch_list.hpp"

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
    [[nodiscard]] bool on_device() const override { return true; }
    [[nodiscard]] Milestone milestone() override { return device_milestone(); }
    void warm_up() override;
    [[nodiscard]] Patch read(Plane plane, Rect rect) override;
    [[nodiscard]] Later<std::vector<float>> gather(std::span<const Place> cells) override;
    void write(Plane plane, const Patch& patch) override { put(plane, patch, Transfer::write); }
    void add(Plane plane, const Patch& patch) override { put(plane, patch, Transfer::add); }
    void scale(float factor) override;
    [[nodiscard]] PmlState pml_state() override;
    void set_pml_state(const PmlState& pml) override;
    void gather_squares() override;
    [[nodiscard]] std::unique_ptr<MeanStore> make_mean_store(Rect rect) override;
    void watch(std::span<const std::uint32_t> cells) override { samples_.watch(cells); }
    [[nodiscard]] std::vector<float> take_samples(bool wait) override { return samples_.take(wait); }
    void draw(float blend, FieldPicture& picture) override;

    /// Puts a kernel in use, with u and p bound.
    const gl::Program& use_on_field(std::string_view name, std::string_view defines);

private:
    enum class Transfer { read, write, add };  // as in patch.comp

    struct Planes {
        ViewedBuffer current{"field a"};
        ViewedBuffer past{"field b"};
    };

    /// A kernel that works on a list of tiles.
    struct TileKernel {
        const gl::Program* program = nullptr;
        int across = 1;  ///< invocations for the width of a tile
        int group_x = 1;
        int groups_y = 1;

        void run(TileRange tiles) const;
    };

    /// The kernels that suit the problem. They are chosen once, so that a step formats no text.
    struct Pipeline {
        TileKernel open;
        TileKernel general;
        TileKernel surface;  ///< these three only where they are of use
        TileKernel fused;
        TileKernel copy;
        const gl::Program* settle = nullptr;
    };

    [[nodiscard]] Totals amplified_totals(float level, float gain) override;
    [[nodiscard]] Later<Totals> amplified_totals_later(float level, float gain) override;
    [[nodiscard]] const gl::Buffer& buffer(Plane plane) const;
    const gl::Program& use(std::string_view name, std::string_view defines = {});
    void bind_planes() const;
    void bind_scratch() const;
    void set_edges(const gl::Program& program) const;
    void fill_ghosts(const gl::Buffer& plane, int depth) { fill_ghosts(plane, depth, problem_->grid.levels); }
    void fill_ghosts(const gl::Buffer& plane, int depth, int levels);
    void transfer(Plane plane, Rect rect, Transfer operation);
    void put(Plane plane, const Patch& patch, Transfer operation);

    // gpu_pipeline.cpp
    [[nodiscard]] bool has_surface_pass() const { return problem_->sea && problem_->sea->has_surface_pass(); }
    [[nodiscard]] TileKernel strip_kernel(std::string_view name, bool rolls, std::string_view defines);
    [[nodiscard]] Pipeline choose_pipeline();
    void set_constants(const gl::Program& program) const;
    /// Binds and sets all that stays the same from step to step.
    const Pipeline& prepare_steps();
    /// Puts P₀ of u and of p into the scratch planes.
    void find_pressures();

    // gpu_steps.cpp
    [[nodiscard]] std::optional<TileTable::Split> plan_fusing(const Drive& drive);
    void take_step(const Pipeline& kernels, int step, TileRange open);
    void settle(const Pipeline& kernels, glm::ivec4 lists, glm::ivec2 row) const;
    void take_fused_steps(const Pipeline& kernels, int first, const TileTable::Split& split);

    std::shared_ptr<const Problem> problem_;
    std::size_t largest_block_;
    std::shared_ptr<Kernels> kernels_;
    KernelShape shape_;
    std::optional<TileTable> table_;
    std::optional<Pipeline> pipeline_;
    Planes planes_;
    std::optional<Planes> spare_;  ///< what fused steps write to
    std::vector<bool> busy_;       ///< for each tile, whether the batch has a source or a probe in it
    std::optional<gl::Buffer> squares_;
    std::optional<ViewedBuffer> scratch_;  ///< for the surface pass of water
    gl::Buffer pml_{"pml state"};
    gl::Buffer staging_{"staging"};
    TouchList touches_;
    SampleQueue samples_;
    const gl::Buffer* batch_samples_ = nullptr;  ///< null without probes
};

}  // namespace wavetank
