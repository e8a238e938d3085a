// Formats the text output of `cldoctor devices`: each device, with the terms that select it in
// OCL_ICD_DEVICES.

#include "tools/cldoctor/report/page.h"
#include "tools/cldoctor/report/report.h"

namespace switchyard::doctor {

std::string TextDeviceList(const Diagnosis& diagnosis, const Screen& screen) {
  if (diagnosis.without_choice.Devices() == 0)
    return "OpenCL has no device. Run cldoctor to find out why.\n";
  Page page(screen);
  page.StartListing();
  for (const Platform& platform : diagnosis.without_choice.platforms) {
    page.StartSection(Printable(platform.name), 7);
    for (const Device& device : platform.devices) {
      const bool is_hidden = diagnosis.IsHiddenByChoice(device);
      page.AddRow(device.number, Style::kPlain, fmt::format("{}: {}", device.type, device.name),
                  is_hidden ? Style::kDim : Style::kBold);
      page.AddNote(
          fmt::format("driver {}, {} MiB", device.driver_version, device.memory_bytes >> 20));
      Strings terms;
      for (const auto& [prefix, value] :
           {std::pair("", device.number_by_type), std::pair("pci:", FormatPciAddress(device.ids)),
            std::pair("uuid:", FormatUuid(device.ids))}) {
        if (!value.empty()) terms.push_back(prefix + value);
      }
      page.AddNote(Join(terms, "  "));
      if (!device.available) page.AddNote("not available", Style::kRed);
      if (is_hidden)
        page.AddNote(fmt::format("hidden by {}", NameOf(Setting::kDevices)), Style::kYellow);
    }
  }
  // Each section starts with an empty line. Drop the first of them.
  return page.text().substr(1);
}

}  // namespace switchyard::doctor
