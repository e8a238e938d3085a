#include "tools/cldoctor/advice.h"
#include "tools/cldoctor/report.h"
#include "tools/support/json.h"

namespace switchyard::doctor {
namespace {

const char* Truth(bool value) { return value ? "true" : "false"; }

// An array with one object for each item.
template <typename Items, typename WriteFields>
void WriteObjects(JsonWriter& json, const char* key, const Items& items, WriteFields write_fields) {
  json.Open('[', key);
  for (const auto& item : items) {
    json.Open('{');
    write_fields(item);
    json.Close('}');
  }
  json.Close(']');
}

void WriteSearch(JsonWriter& json, const char* key, const char* places_key, const Search& search) {
  WriteObjects(json, key, search.candidates, [&](const Candidate& candidate) {
    json.String("source", candidate.source);
    json.String("library", candidate.library);
    json.String("verdict", NameOf(candidate.outcome.verdict));
    json.String("detail", candidate.outcome.detail);
  });
  WriteObjects(json, places_key, search.places, [&](const Place& place) {
    json.String("name", place.name);
    json.String("state", NameOf(place.state));
    json.String("detail", place.detail);
  });
}

void WriteVariables(JsonWriter& json, const Settings& settings) {
  WriteObjects(json, "variables", settings.Present(), [&](Variable variable) {
    json.String("name", NameOf(variable));
    json.String("value", settings.RawValue(variable));
    json.Literal("honoured", Truth(settings.StateOf(variable) == Settings::State::kHonoured));
  });
}

}  // namespace

Text JsonReport(const Diagnosis& diagnosis) {
  JsonWriter json;
  json.Open('{');
  json.Literal("usable_devices", diagnosis.UsableDevices());
  WriteObjects(json, "problems", FindProblems(diagnosis), [&](const Problem& problem) {
    json.String("summary", problem.summary);
    json.String("fix", problem.fix);
    if (problem.variable == nullptr) return;
    json.String("variable", problem.variable);
    json.String("value", problem.value);
    json.String("command", problem.Command());
  });
  WriteObjects(json, "platforms", diagnosis.platforms, [&](const PlatformReport& platform) {
    json.String("name", platform.name);
    json.String("version", platform.version);
    WriteObjects(json, "devices", platform.devices, [&](const DeviceReport& device) {
      json.String("name", device.name);
      json.String("type", device.type);
      json.Literal("available", Truth(device.available));
    });
  });
  WriteSearch(json, "drivers", "driver_places", diagnosis.drivers);
  WriteSearch(json, "layers", "layer_places", diagnosis.layers);
  WriteObjects(json, "conflicts", diagnosis.conflicts, [&](const Conflict& conflict) {
    json.String("first", conflict.first != nullptr ? conflict.first->library.view() : "");
    json.String("second", conflict.second->library);
  });
  WriteVariables(json, diagnosis.settings);
  json.Open('{', "loader");
  json.String("path", diagnosis.loader.path);
  json.String("name", diagnosis.loader.name);
  json.String("version", diagnosis.loader.version);
  json.Close('}');
  json.Close('}');
  return Text(json.text().view());
}

}  // namespace switchyard::doctor
