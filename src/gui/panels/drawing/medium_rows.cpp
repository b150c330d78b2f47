#include "gui/panels/drawing/medium_rows.hpp"

#include <fmt/format.h>

#include "scene/substances.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

/// The speed comes first, as it alone is likely to be refused.
void fill_in(Editor& editor, const Object& wanted) {
    const bool by_index = wanted.speed.is_zero();
    editor.set_key(by_index ? "index" : "speed", encode(by_index ? wanted.index : wanted.speed));
    editor.set_key("grading", Value::of(std::string("none")));
    if (!wanted.density.is_zero()) editor.set_key("density", encode(wanted.density));
}

}  // namespace

void draw_substance_row(Sheet& sheet, Editor& editor, const Object& medium) {
    const Tank& tank = sheet.model.session->scene().tank;
    const std::span<const Substance> all = substances_for(tank.wave);
    if (all.empty() || medium.is_wall()) return;
    ParamInfo info{
        .label = "Made of", .help = "Fills in the numbers below for a common material.", .kind = ParamKind::choice};
    for (const Substance& substance : all) info.choices.push_back(substance.name);
    const Substance* known = substance_of(medium, tank);
    const Value now = Value::of(std::string(known != nullptr ? known->name : "other"));
    const std::string name = fmt::format("object.{}.substance", medium.name);
    const std::optional<Value> chosen = sheet.properties.row(name, info, now, now);
    if (!chosen) return;
    const Object wanted = made_of(medium, *std::ranges::find(all, chosen->text, &Substance::name), tank);
    sheet.commands.emplace_back(Revise{name, [&editor, wanted] { fill_in(editor, wanted); }});
}

bool has_medium_row(std::string_view key, const Object& medium, const Tank& tank) {
    if (key == "speed") return !medium.speed.is_zero() || (!tank.is_light() && !medium.index.varies());
    if (key != "index" || medium.index.varies()) return true;
    return !medium.speed.varies() && (!tank.is_sound() || medium.grading != Grading::none);
}

std::optional<double> implied_value(std::string_view key, const Object& medium, const Tank& tank) {
    if (key == "index" && medium.speed.constant > 0) return with_digits(medium.plain_index(tank.speed), 4);
    if (key == "speed" && medium.speed.is_zero()) return with_digits(tank.speed / medium.index.constant, 4);
    if (key == "density" && medium.density.is_zero()) return tank.density;
    return std::nullopt;
}

}  // namespace wavetank
