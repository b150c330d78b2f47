#include "io/encoders.hpp"
#include "io/numbered_files.hpp"

namespace wavetank {
namespace {

class NumberedFrames final : public FrameSink {
public:
    NumberedFrames(const std::filesystem::path& pattern, VideoFormat format)
        : files_(pattern, format.live), channels_(format.channels) {}

    void add(Image frame) override {
        files_.add([&](OutputFile& file) { write_png(file, frame, channels_); });
    }
    void finish() override { files_.commit(); }

private:
    NumberedFiles files_;
    Channels channels_;
};

}  // namespace

std::unique_ptr<FrameSink> open_numbered_frames(const std::filesystem::path& path, VideoFormat format) {
    if (lower_extension(path) != ".png" || !is_frame_pattern(path)) return nullptr;
    return std::make_unique<NumberedFrames>(path, format);
}

}  // namespace wavetank
