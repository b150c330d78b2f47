// wavetank._core: RippleTank as it is, with arrays as bytes, so that it is tied to no version of NumPy. The package's
// Python files check the arguments, keep threads apart and make the arrays.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>
#include <tuple>
#include <wavetank/ripple_tank.hpp>
#include <wavetank/version.hpp>

namespace wavetank {
namespace {

namespace py = pybind11;

using Unlocked = py::call_guard<py::gil_scoped_release>;
/// A width, and rows of float32.
using PackedArray = std::pair<int, std::string_view>;
using PackedArrays = std::map<std::string, PackedArray>;
using Frequency = std::optional<double>;

RippleTank::Array unpacked(const PackedArray& packed) {
    const auto& [width, bytes] = packed;
    std::vector<float> values(bytes.size() / sizeof(float));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
    return {width, static_cast<int>(std::ssize(values) / std::max(width, 1)), std::move(values)};
}

template <class T>
py::bytearray packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// What `call` returns, with other Python threads running meanwhile.
template <class Call>
auto unlocked(const Call& call) {
    const py::gil_scoped_release released;
    return call();
}

/// The same for a long call. Unless `report` is None, it is told of the progress, and signals are answered.
template <class Call>
auto reported(RippleTank& tank, py::handle report, const Call& call) {
    tank.on_progress(report.is_none() ? nullptr : std::function([report](double share) {
        const py::gil_scoped_acquire acquired;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        report(share);
    }));
    return unlocked(call);
}

RippleTank start(bool is_text, const std::string& scene, const std::vector<std::string>& settings,
                 const PackedArrays& given) {
    RippleTank::Arrays arrays;
    for (const auto& [name, array] : given) arrays.emplace(name, unpacked(array));
    return is_text ? RippleTank::parse(scene, settings, std::move(arrays))
                   : RippleTank::load(scene, settings, std::move(arrays));
}

/// A message may quote a file's name, which need not be UTF-8.
py::str readable(std::string_view text) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void translate(std::exception_ptr failure) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const Error& error) {
        const char* type = dynamic_cast<const InputError*>(&error) != nullptr ? "InputError" : "Error";
        PyErr_SetObject(py::module_::import("wavetank._errors").attr(type).ptr(), readable(error.what()).ptr());
    }
}

py::list readable_list(const std::vector<std::string>& texts) {
    py::list list;
    for (const std::string& text : texts) list.append(readable(text));
    return list;
}

py::tuple packed_field(const RippleTank::Field& field) {
    return py::make_tuple(packed(field.values), field.width);
}

void bind_running(py::class_<RippleTank>& type) {
    type.def(py::init([](bool is_text, const std::string& scene, const std::vector<std::string>& settings,
                         const PackedArrays& arrays) {
            return unlocked([&] { return start(is_text, scene, settings, arrays); });
        }))
        .def_static("scene_names", &RippleTank::scene_names)
        .def("copy", [](const RippleTank& tank) { return unlocked([&] { return tank; }); })
        .def("step", [](RippleTank& tank, py::handle report,
                        std::int64_t count) { reported(tank, report, [&] { tank.step(count); }); })
        .def("run_until", [](RippleTank& tank, py::handle report,
                             double time) { reported(tank, report, [&] { tank.run_until(time); }); })
        .def("poke", &RippleTank::poke, Unlocked())
        .def("set", py::overload_cast<std::string_view, std::string_view>(&RippleTank::set), Unlocked())
        .def("set_array", [](RippleTank& tank, std::string_view key,
                             const PackedArray& array) { unlocked([&] { tank.set_array(key, unpacked(array)); }); })
        .def("set_threads", &RippleTank::set_threads, Unlocked())
        .def("start_average", &RippleTank::start_average)
        .def("start_recording", &RippleTank::start_recording);
}

void bind_readings(py::class_<RippleTank>& type) {
    type.def("warnings",
             [](const RippleTank& tank) { return readable_list(unlocked([&] { return tank.warnings(); })); })
        .def("shape", &RippleTank::shape)
        .def("cell", &RippleTank::cell)
        .def("time", &RippleTank::time)
        .def("dt", &RippleTank::dt)
        .def("steps", &RippleTank::steps)
        .def("energy", &RippleTank::energy, Unlocked())
        .def("sample", &RippleTank::sample)
        .def("probe_names", &RippleTank::probe_names)
        .def("probe", &RippleTank::probe)
        .def("probe_positions", &RippleTank::probe_positions)
        .def("png", [](const RippleTank& tank) { return py::bytes(unlocked([&] { return tank.png(); })); })
        .def("field", [](const RippleTank& tank) { return packed_field(unlocked([&] { return tank.field(); })); })
        .def("intensity",
             [](const RippleTank& tank) { return packed_field(unlocked([&] { return tank.intensity(); })); })
        .def("series", [](const RippleTank& tank, std::string_view name) {
            const auto series = unlocked([&] { return tank.series(name); });
            return py::make_tuple(packed(series.times), packed(series.values), series.is_array);
        });
}

void bind_measurements(py::class_<RippleTank>& type) {
    type.def("phasors", [](RippleTank& tank, py::handle report, Frequency frequency) {
        const auto found = reported(tank, report, [&] { return tank.phasors(frequency); });
        return py::make_tuple(packed(found.values), found.width, readable_list(found.warnings));
    });
    type.def("power", [](RippleTank& tank, py::handle report, Frequency frequency, bool refine) {
        const auto found = reported(tank, report, [&] { return tank.power(frequency, refine); });
        return py::make_tuple(found.frequency, found.screens, found.values, found.unit, found.change,
                              readable_list(found.warnings));
    });
    type.def("far_field", [](RippleTank& tank, py::handle report, Frequency frequency, bool refine) {
        const auto found = reported(tank, report, [&] { return tank.far_field(frequency, refine); });
        return py::make_tuple(found.frequency, found.angles, packed(found.values), found.scattered, found.change,
                              readable_list(found.warnings));
    });
    type.def("spectrum", [](RippleTank& tank, py::handle report, double low, double high, int points, double time,
                            bool refine) {
        const auto found = reported(tank, report, [&] { return tank.spectrum(low, high, points, time, refine); });
        return py::make_tuple(found.frequencies, found.screens, found.transmission, found.time, found.change,
                              readable_list(found.warnings));
    });
    type.def("modes", [](RippleTank& tank, py::handle report, int count, double target, bool outside, bool refine) {
        const auto found = reported(tank, report, [&] { return tank.modes(count, target, outside, refine); });
        return py::make_tuple(found.frequencies, found.q, packed(found.shapes), found.width, found.height, found.change,
                              readable_list(found.warnings));
    });
}

}  // namespace
}  // namespace wavetank

PYBIND11_MODULE(_core, module) {
    pybind11::register_local_exception_translator(wavetank::translate);
    module.attr("version") = std::string(wavetank::version);
    pybind11::class_<wavetank::RippleTank> type(module, "Tank");
    wavetank::bind_running(type);
    wavetank::bind_readings(type);
    wavetank::bind_measurements(type);
}
