#include <windows.h>

// A laptop with two graphics chips looks for these in the program itself, and then uses the faster one.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}

namespace {

/// Makes the console show UTF-8 and obey the progress bar's escape codes, and leaves it as it was found.
class Console {
public:
    Console() {
        SetConsoleOutputCP(CP_UTF8);
        if (GetConsoleMode(errors_, &mode_)) SetConsoleMode(errors_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() {
        SetConsoleOutputCP(code_page_);
        SetConsoleMode(errors_, mode_);
    }

private:
    HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
    UINT code_page_ = GetConsoleOutputCP();
    DWORD mode_ = 0;
};

const Console console;

// GLFW unloads this at the end, when Wine's version of it may still have a thread running.
[[maybe_unused]] const HMODULE game_pads = LoadLibraryExW(L"xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);

}  // namespace
