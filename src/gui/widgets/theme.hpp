#pragma once

#include <imgui.h>

#include <array>

// Neutral dark surfaces and one accent: saturated colour belongs to the wave. Sizes are in units of Gui::scale().
namespace wavetank::theme {

inline constexpr ImU32 surface = IM_COL32(27, 29, 34, 255);
inline constexpr ImU32 raised = IM_COL32(40, 43, 50, 255);
inline constexpr ImU32 hovered = IM_COL32(53, 57, 66, 255);
inline constexpr ImU32 pressed = IM_COL32(66, 71, 82, 255);
inline constexpr ImU32 line = IM_COL32(46, 49, 57, 255);
inline constexpr ImU32 scrim = IM_COL32(27, 29, 34, 236);  ///< behind text that lies over the tank
inline constexpr ImU32 edge = IM_COL32(14, 16, 20, 220);   ///< round marks that lie over the tank
inline constexpr ImU32 text = IM_COL32(230, 233, 238, 255);
inline constexpr ImU32 muted = IM_COL32(156, 163, 176, 255);
inline constexpr ImU32 faint = IM_COL32(128, 135, 149, 255);
inline constexpr ImU32 accent = IM_COL32(86, 176, 240, 255);
inline constexpr ImU32 warning = IM_COL32(240, 190, 96, 255);
inline constexpr ImU32 danger = IM_COL32(244, 106, 100, 255);

inline constexpr float gap = 8;
inline constexpr float margin = 16;
inline constexpr float rounding = 5;
inline constexpr float tool_side = 32;
inline constexpr float toolbar_height = 46;
inline constexpr float status_height = 28;
inline constexpr float panel_width = 330;
inline constexpr float captions_width = 220;
inline constexpr float controls_height = 36;  ///< while presenting
inline constexpr float least_width_with_panel = 760;

ImGuiStyle style(float scale);

}  // namespace wavetank::theme

/// Fork Awesome.
namespace wavetank::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* step = "\uf051";
inline constexpr const char* step_back = "\uf048";
inline constexpr const char* loop = "\uf079";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* home = "\uf015";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* video = "\uf03d";
inline constexpr const char* stop = "\uf04d";
inline constexpr const char* help = "\uf128";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* expand = "\uf065";
inline constexpr const char* down = "\uf107";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* alert = "\uf071";
inline constexpr const char* pointer = "\uf25a";
inline constexpr const char* file = "\uf016";
inline constexpr const char* folder = "\uf07c";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* grid = "\uf009";
inline constexpr const char* display = "\uf108";
inline constexpr const char* back = "\uf112";
inline constexpr const char* forward = "\uf064";
inline constexpr const char* duplicate = "\uf24d";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* raise = "\uf062";
inline constexpr const char* lower = "\uf063";
inline constexpr const char* skip = "\uf050";
inline constexpr const char* chart = "\uf201";
inline constexpr const char* download = "\uf019";
inline constexpr const char* film = "\uf008";
inline constexpr const char* dot = "\uf111";
inline constexpr const char* menu = "\uf0c9";
inline constexpr const char* search = "\uf002";
inline constexpr const char* left = "\uf104";
inline constexpr const char* right = "\uf105";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* sound = "\uf028";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* picture = "\uf03e";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* select = "\uf245";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* eraser = "\uf12d";

inline constexpr std::array all{step_back, loop,     play,    pause, step,    undo,      home,  camera,  video, stop,
                                help,      sliders,  expand,  down,  check,   close,     alert, pointer, file,  folder,
                                save,      grid,     display, back,  forward, duplicate, trash, raise,   lower, skip,
                                chart,     download, film,    dot,   menu,    search,    left,  right,   plus,  sound,
                                clock,     picture,  magnet,  pin,   select,  brush,     eraser};

}  // namespace wavetank::icon
