#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/chooser.hpp"
#include "ui/part.hpp"

namespace wavetank {

/// Which scene is open, and where it came from and goes to.
class Documents : public Part {
public:
    struct Setup {
        std::string origin;            ///< the file or built-in scene that the window opens with, if any
        std::filesystem::path folder;  ///< for recent files and unsaved work; empty to keep neither
    };

    Documents(Host& host, Setup setup) : host_(&host), setup_(std::move(setup)) {}

    /// Opens a file or a built-in scene, after asking about unsaved work.
    void open(const std::string& name);
    /// The same for a scene that is in no file.
    void open_unsaved(Scene scene);
    void choose_file(FileRequest request);
    /// Closes the window, after asking about unsaved work.
    void quit();

    void draw(Slot slot, Sheet& sheet) override;

private:
    Host* host_;
    Setup setup_;
    Chooser chooser_;
};

}  // namespace wavetank
