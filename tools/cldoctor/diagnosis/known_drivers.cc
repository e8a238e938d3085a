// Holds the table of real OpenCL drivers that cldoctor can recognise and give specific advice for,
// and the functions that match the table against this machine.

#include "tools/cldoctor/diagnosis/known_drivers.h"

#include "loader/settings/patterns.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

// The comment above a row names the sources in which to check the row's variables and device files.
const std::vector<KnownDriver>& KnownDrivers() {
  static const std::vector<KnownDriver> table = {
      // The CUDA Programming Guide, "Environment Variables"; the Container Toolkit's guide.
      {.name = "NVIDIA's driver",
       .manifest = "nvidia.icd",
       .install = "NVIDIA's driver with its OpenCL part (Debian: nvidia-opencl-icd). A container "
                  "needs \"compute\" in NVIDIA_DRIVER_CAPABILITIES when it starts",
       .libraries = {"libnvidia-opencl.so.1", "libnvidia-opencl.so*", "nvopencl*.dll"},
       .platform_names = {"NVIDIA CUDA"},
       .folders = {"/usr/local/nvidia/lib64", "/usr/lib/*/nvidia/current"},
       .pci_vendor = 0x10de,
       .kernel_drivers = {"nvidia"},
       .nodes = {"/dev/nvidiactl", "/dev/nvidia-uvm"},
       .hiding_variables = {"CUDA_VISIBLE_DEVICES"},
       .cache_off = {{"CUDA_CACHE_DISABLE", "1"}},
       .in_container =
           "A container gets NVIDIA's libraries from the host: update the NVIDIA Container "
           "Toolkit there, and have \"compute\" in NVIDIA_DRIVER_CAPABILITIES.",
       .under_wsl = "NVIDIA offers CUDA there, but no OpenCL driver."},

      // ROCm's installation guide, and "GPU isolation techniques". HIP's variables do not apply.
      {.name = "AMD's ROCm",
       .manifest = "amdocl64.icd",
       .install = "ROCm's OpenCL runtime (AMD's rocm-opencl-runtime), or Mesa's Rusticl",
       .libraries = {"libamdocl64.so*", "libamdocl-orca64.so*", "amdocl*.dll"},
       .platform_names = {"AMD Accelerated Parallel Processing"},
       .folders = {"/opt/rocm*/lib", "/opt/rocm*/lib/opencl", "/opt/rocm*/opencl/lib",
                   "/opt/amdgpu-pro/lib/*"},
       .pci_vendor = 0x1002,
       .kernel_drivers = {"amdgpu"},
       .nodes = {"/dev/kfd", "/dev/dri/renderD*"},
       .hiding_variables = {"ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"},
       .remedies = {{"ROC_ENABLE_PRE_VEGA", "1",
                     "it offers a GPU from before Vega only when asked"}},
       .debug_variables = "AMD_LOG_LEVEL=4",
       .under_wsl = "ROCm needs AMD's packages for WSL there."},

      // intel/compute-runtime: LEGACY_PLATFORMS.md, COMPILER_CACHE.md, device_factory.cpp.
      {.name = "Intel's GPU runtime",
       .manifest = "intel.icd",
       .install = "Intel's compute runtime (Debian: intel-opencl-icd). GPUs before Gen12 need "
                  "release 24.35 or older, or its legacy1 build",
       .libraries = {"libigdrcl*.so", "igdrcl*.dll"},
       .platform_names = {"Intel(R) OpenCL Graphics", "Intel(R) OpenCL HD Graphics"},
       .folders = {"/usr/lib/*/intel-opencl", "/usr/lib*/intel-opencl",
                   "/usr/local/lib*/intel-opencl"},
       .pci_vendor = 0x8086,
       .kernel_drivers = {"i915", "xe"},
       .nodes = {"/dev/dri/renderD*"},
       .hiding_variables = {"ZE_AFFINITY_MASK"},
       .cache_off = {{"NEO_CACHE_PERSISTENT", "0"}},
       .debug_variables = "NEOReadDebugKeys=1 PrintDebugMessages=1",
       .under_wsl = "Intel's runtime works there with a recent Intel driver in Windows, and with "
                    "/usr/lib/wsl mounted."},

      {.name = "Intel's CPU runtime",
       .manifest = "intel-cpu.icd",
       .libraries = {"libintelocl.so*", "intelocl32.dll", "intelocl64.dll"},
       .platform_names = {"Intel(R) OpenCL"},
       .folders = {"/opt/intel/oneapi/compiler/latest/lib",
                   "/opt/intel/oneapi/compiler/latest/linux/lib/x64"}},

      // Mesa: docs/rusticl.rst, docs/envvars.rst, and rusticl/mesa/pipe/device.rs.
      {.name = "Rusticl",
       .manifest = "rusticl.icd",
       .install = "Mesa's Rusticl (Debian: mesa-opencl-icd)",
       .libraries = {"libRusticlOpenCL.so*"},
       .platform_names = {"rusticl"},
       .kernel_drivers = {"amdgpu", "asahi", "i915", "msm", "msm_dpu", "msm_mdp", "adreno",
                          "nouveau", "panfrost", "panthor", "v3d", "xe"},
       .nodes = {"/dev/dri/renderD*"},
       .enabling_variable = "RUSTICL_ENABLE",
       .switches = {{"amdgpu", "radeonsi"},
                    {"asahi", "asahi"},
                    {"i915", "iris"},
                    {"msm", "freedreno"},
                    {"msm_dpu", "freedreno"},
                    {"msm_mdp", "freedreno"},
                    {"adreno", "freedreno"},
                    {"nouveau", "nouveau"},
                    {"panfrost", "panfrost"},
                    {"panthor", "panfrost"},
                    {"v3d", "v3d"},
                    {"xe", "iris"},
                    {"", "llvmpipe"}},
       .cache_off = {{"MESA_SHADER_CACHE_DISABLE", "true"}},
       .symptoms = {{.words = {"libclc", "mesa3d-.spv"},
                     .advice = "Rusticl needs libclc's SPIR-V files, of its own LLVM's version."}},
       .debug_variables = "RUSTICL_DEBUG=program"},

      {.name = "Clover",
       .manifest = "mesa.icd",
       .libraries = {"libMesaOpenCL.so*"},
       .platform_names = {"Clover"},
       .kernel_drivers = {"amdgpu", "radeon"},
       .nodes = {"/dev/dri/renderD*"},
       .symptoms = {{.words = {"/clc/", "libclc"},
                     .advice =
                         "Clover needs libclc's file for this GPU. Rusticl is its successor."}},
       .debug_variables = "CLOVER_DEBUG=llvm"},

      // pocl/pocl: doc/sphinx/source/using.rst, lib/CL/pocl_cache.c, lib/CL/devices/devices.c.
      {.name = "PoCL",
       .manifest = "pocl.icd",
       .libraries = {"libpocl.so.2", "libpocl.so*", "pocl.dll"},
       .platform_names = {"Portable Computing Language"},
       .hiding_variables = {"POCL_DEVICES"},
       .cache_variable = "POCL_CACHE_DIR",
       .cache_folder = "pocl/kcache",
       .cache_off = {{"POCL_KERNEL_CACHE", "0"}},
       .remedies = {{"POCL_LLVM_CPU_NAME", "x86-64", "its LLVM does not know this processor"}},
       .symptoms = {{.words = {"ld: ", "\"ld\"", "linker command", "cannot find -l", "crti.o"},
                     .missing_program = "ld",
                     .advice =
                         "PoCL runs the linker, ld, for each kernel. Install binutils and the C "
                         "library's development files, and check that ld is on PATH.",
                     .is_unix_only = true}},
       .debug_variables = "POCL_DEBUG=all"},

      {.name = "Arm's Mali driver",
       .manifest = "mali.icd",
       .install = "the libmali that your board's maker supplies",
       .libraries = {"libMaliOpenCL.so*", "libmali.so*"},
       .platform_names = {"ARM Platform"},
       .folders = {"/usr/lib/*/mali*", "/usr/lib64/mali"},
       .nodes = {"/dev/mali0"}},

      {.name = "Qualcomm's Adreno driver",
       .manifest = "adreno.icd",
       .install = "Qualcomm's Adreno driver (Ubuntu: qcom-adreno-cl1)",
       .libraries = {"libOpenCL_adreno.so*"},
       .platform_names = {"QUALCOMM Snapdragon(TM)"},
       .folders = {"/vendor/lib64"},
       .nodes = {"/dev/kgsl-3d0"}},

      // kpet/clvk: README.md, src/config.def. Its library has the same file name as a loader, so
      // only its platform name identifies it.
      {.name = "clvk",
       .manifest = "clvk.icd",
       .platform_names = {"clvk"},
       .symptoms = {{.words = {"clspv"},
                     .advice =
                         "clvk runs clspv for each kernel. Set CLVK_CLSPV_PATH to that program."}},
       .debug_variables = "CLVK_LOG=4"},
  };
  return table;
}

bool KnownDriver::Drives(const Gpu& gpu) const {
  return (pci_vendor != 0 && pci_vendor == gpu.pci_vendor) ||
         Contains(kernel_drivers, gpu.kernel_driver);
}

std::string KnownDriver::OwnNodeHere() const {
  const bool has_own =
      kConventions.has_unix_folders && !nodes.empty() && !nodes[0].starts_with("/dev/dri/");
  return has_own && Exists(nodes[0]) ? nodes[0] : "";
}

bool KnownDriver::DrivesAnyGpuHere() const {
  return std::ranges::any_of(FindGpus(), [this](const Gpu& gpu) { return Drives(gpu); });
}

Strings KnownDriver::FoldersHere() const {
  Strings here;
  for (const std::string& pattern : kConventions.has_unix_folders ? folders : Strings{}) {
    for (const std::string& folder : Glob(pattern)) here.push_back(folder);
  }
  return here;
}

Strings KnownDriver::LibrariesAmong(const Strings& names) const {
  Strings found;
  for (const std::string& pattern : libraries) {
    for (const std::string& file : names) {
      if (MatchesAny(pattern, file)) AddOnce(found, file);
    }
  }
  return found;
}

const KnownDriver* Recognise(const Entry& driver) {
  for (const KnownDriver& known : KnownDrivers()) {
    if (!known.LibrariesAmong({NameOfFile(driver.library)}).empty()) return &known;
    for (const Platform& platform : driver.alone.platforms) {
      if (Contains(known.platform_names, platform.name)) return &known;
    }
  }
  return nullptr;
}

Strings OtherVendorsFolders() {
  Strings folders = {
      "/usr/local/etc/OpenCL/vendors",                   // Drivers built from source
      "/usr/share/OpenCL/vendors",                       // openSUSE
      "/run/opengl-driver/etc/OpenCL/vendors",           // NixOS
      "/run/current-system/profile/etc/OpenCL/vendors",  // Guix
      "/usr/lib/*/GL/OpenCL/vendors",                    // Flatpak
  };
  for (const char* variable : {"CONDA_PREFIX", "HOMEBREW_PREFIX"}) {
    const std::string prefix = VariableOrEmpty(variable);
    if (!prefix.empty()) folders.push_back(JoinPath(prefix, "etc/OpenCL/vendors"));
  }
  return folders;
}

}  // namespace switchyard::doctor
