// An ffmpeg.exe for Wine. It takes its arguments and input as a Windows program does, and has the host's ffmpeg do the
// work.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace {

void copy(std::FILE* from, std::FILE* to) {
    std::vector<char> block(65536);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), from)) {
        std::fwrite(block.data(), 1, count, to);
    }
    std::fclose(from);
    std::fclose(to);
}

}  // namespace

int wmain(int count, wchar_t** words) {
    const std::string stem = std::getenv("WAVETANK_WINE_FOLDER") + ("/" + std::to_string(GetCurrentProcessId()));
    _setmode(_fileno(stdin), _O_BINARY);
    copy(stdin, std::fopen(("Z:" + stem + ".in").c_str(), "wb"));

    std::vector<std::string> arguments{"/bin/sh", "-c", R"(exec ffmpeg "$@" <"$0.in" >"$0.out" 2>&1)", stem};
    for (int n = 1; n < count; ++n) {
        std::string& word = arguments.emplace_back(std::filesystem::path(words[n]).string());
        if (word.starts_with("file:Z:")) word.erase(5, 2);
        if (word.starts_with("file:")) std::ranges::replace(word, '\\', '/');
    }
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    using Spawn = LONG(WINAPI*)(char* const* arguments, int wait);
    const auto spawn = reinterpret_cast<Spawn>(GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp"));
    const LONG status = spawn(pointers.data(), 1);
    copy(std::fopen(("Z:" + stem + ".out").c_str(), "rb"), stderr);
    return status;
}
