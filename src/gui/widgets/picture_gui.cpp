#include "gui/widgets/picture_gui.hpp"

#include "gl/objects.hpp"
#include "gui/widgets/context_scope.hpp"
#include "render/canvas.hpp"

namespace wavetank {

PictureGui::PictureGui(double scale) {
    const ContextScope none(nullptr);
    gui_.emplace(nullptr, scale);
    context_ = ImGui::GetCurrentContext();
}

PictureGui::~PictureGui() {
    const ContextScope own(context_);
    gui_.reset();
}

void PictureGui::draw(PixelSize size, const Paint& paint) {
    const ContextScope own(context_);
    gui_->compose_picture(size, [&] { paint(*gui_); });
    gui_->end();
}

Image PictureGui::picture(PixelSize size, const Paint& paint) {
    gl::Texture texture("picture of widgets");
    texture.resize(size.width, size.height, GL_RGBA8);
    const gl::Framebuffer framebuffer("picture of widgets");
    framebuffer.attach(GL_COLOR_ATTACHMENT0, texture);
    framebuffer.require_complete();
    framebuffer.bind();
    draw(size, paint);
    return read_picture(framebuffer, size);
}

}  // namespace wavetank
