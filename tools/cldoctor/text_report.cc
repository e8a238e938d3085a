#include "tools/cldoctor/advice.h"
#include "tools/cldoctor/report.h"
#include "tools/cldoctor/table.h"

namespace switchyard::doctor {
namespace {

Table Answer(const Diagnosis& diagnosis) {
  const size_t count = diagnosis.UsableDevices();
  const Text devices = Format("% usable device%", {count, count == 1 ? "" : "s"});
  Table table;
  if (count == 0) {
    table.AddRow({{"OpenCL has no usable device.", Style::kRed}});
  } else if (std::ranges::any_of(diagnosis.drivers.candidates, IsFatal) ||
             std::ranges::any_of(diagnosis.layers.candidates, IsFatal)) {
    table.AddRow({{Format("OpenCL programs fail now. The first fix gives them %.", {devices}),
                   Style::kRed}});
  } else {
    table.AddRow({{Format("OpenCL has %.", {devices}), Style::kGreen}});
  }
  return table;
}

Table Problems(const Diagnosis& diagnosis) {
  Table table;
  for (const Problem& problem : FindProblems(diagnosis)) {
    table.AddRow({{"!", Style::kYellow}, {problem.summary}});
    table.AddRow({{""}, {problem.fix}});
    if (problem.variable != nullptr) {
      table.AddRow({{""}, {Format("  %", {problem.Command()}), Style::kBold}});
    }
  }
  return table;
}

Table Platforms(const Diagnosis& diagnosis) {
  Table table;
  size_t index = 0;
  for (const PlatformReport& platform : diagnosis.platforms) {
    table.AddRow({{index++}, {platform.name}, {platform.version, Style::kDim}});
    if (platform.devices.empty()) table.AddRow({{""}, {"  no devices", Style::kDim}});
    for (const DeviceReport& device : platform.devices) {
      table.AddRow({{""},
                    {Format("  %: %", {device.type, device.name})},
                    {device.available ? "" : "not available", Style::kRed}});
    }
  }
  return table;
}

Style StyleOf(const Outcome& outcome) {
  if (outcome.ok()) return Style::kGreen;
  return outcome.IsFault() ? Style::kRed : Style::kDim;
}

Table Candidates(const Search& search) {
  Table table;
  for (const Candidate& candidate : search.candidates) {
    const Outcome& outcome = candidate.outcome;
    table.AddRow(
        {{NameOf(outcome.verdict), StyleOf(outcome)}, {candidate.source}, {candidate.library}});
    if (!outcome.detail.empty())
      table.AddRow({{""}, {Format("  %", {outcome.detail}), Style::kDim}});
  }
  return table;
}

Table Places(const Diagnosis& diagnosis) {
  Table table;
  for (const Search* search : {&diagnosis.drivers, &diagnosis.layers}) {
    for (const Place& place : search->places) {
      Style style = place.state == PlaceState::kFound ? Style::kGreen : Style::kDim;
      if (place.state == PlaceState::kUnreadable) style = Style::kRed;
      table.AddRow({{NameOf(place.state), style}, {place.name}});
    }
  }
  return table;
}

Table Variables(const Settings& settings) {
  Table table;
  for (const Variable variable : settings.Present()) {
    const bool ignored = settings.StateOf(variable) == Settings::State::kIgnored;
    table.AddRow({ignored ? Cell{"ignored", Style::kRed} : Cell{"honoured", Style::kGreen},
                  {Format("%=%", {NameOf(variable), settings.RawValue(variable)})}});
  }
  return table;
}

Table Loader(const SystemLoader& loader) {
  Table table;
  const Text identity = loader.name.empty() ? Text() : Format("% %", {loader.name, loader.version});
  table.AddRow({{loader.path.empty() ? "none" : loader.path.view()}, {identity}});
  return table;
}

}  // namespace

Text TextReport(const Diagnosis& diagnosis, bool colour) {
  Text out;
  Answer(diagnosis).AppendTo(out, colour);
  Problems(diagnosis).AppendTo(out, colour, "Problems");
  Platforms(diagnosis).AppendTo(out, colour, "Platforms");
  Candidates(diagnosis.drivers).AppendTo(out, colour, "Drivers");
  Candidates(diagnosis.layers).AppendTo(out, colour, "Layers");
  Places(diagnosis).AppendTo(out, colour, "Searched");
  Variables(diagnosis.settings).AppendTo(out, colour, "Variables");
  Loader(diagnosis.loader).AppendTo(out, colour, "Loader that programs get");
  return out;
}

}  // namespace switchyard::doctor
