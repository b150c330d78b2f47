#pragma once

#include <string>
#include <vector>

namespace wavetank {

/// One face of a font file on this computer.
struct InstalledFont {
    std::vector<std::string> families;  ///< its family's names, the usual one first; never empty
    std::string file;
    unsigned index = 0;   ///< in the file, with a variable font's named instance in the upper 16 bits
    double weight = 400;  ///< 700 is bold
    bool plain = true;    ///< upright, and neither narrow nor wide
};

/// The system's TrueType and OpenType fonts, those that best suit the user's language first. The first call reads them.
const std::vector<InstalledFont>& installed_fonts();

}  // namespace wavetank
