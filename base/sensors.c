#include "base/sensors.h"

#include "base/file.h"
#include "base/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define NVML_LIBRARY "nvml.dll"
#else
#define NVML_LIBRARY "libnvidia-ml.so.1"
#endif

// From the NVML API Reference Guide.
enum {
    NVML_SUCCESS = 0,
    NVML_CLOCK_GRAPHICS = 0,
    NVML_CLOCK_MEM = 2,
    NVML_TEMPERATURE_GPU = 0,
    // Hardware slowdown, thermal slowdown by software and by hardware, and the power brake. The power cap is
    // not among them, since a GPU that boosts as far as it may is always at that.
    NVML_SLOWDOWN_REASONS = 0x08 | 0x20 | 0x40 | 0x80,
};

typedef int NvmlInit(void);
typedef int NvmlFindDevice(const char *uuid, void **device);
typedef int NvmlReadOf(void *device, int which, unsigned *value);
typedef int NvmlRead(void *device, unsigned *value);
typedef int NvmlReadMask(void *device, unsigned long long *mask);

// Any function or path may be null.
struct Sensors {
    void *nvml_device; // null for sysfs
    NvmlReadOf *clock, *temperature;
    NvmlRead *power;
    NvmlReadMask *reasons;

    const char *clock_hz, *clock_mhz, *memory_clock_hz;
    const char *millidegrees, *limit_millidegrees, *microwatts, *thermal_throttle;
};

static SystemFunction *nvml(const char *name) {
    return system_library_function(NVML_LIBRARY, name);
}

const Sensors *sensors_open_nvml(Arena *arena, const char *uuid) {
    NvmlInit *init = (NvmlInit *)nvml("nvmlInit_v2");
    NvmlFindDevice *find = (NvmlFindDevice *)nvml("nvmlDeviceGetHandleByUUID");
    if (strlen(uuid) != 32 || !init || !find || init() != NVML_SUCCESS)
        return NULL;
    Sensors *sensors = ARENA_NEW(arena, Sensors, 1);
    const char *name = string_format(arena, "GPU-%.8s-%.4s-%.4s-%.4s-%.12s", uuid, uuid + 8, uuid + 12,
                                     uuid + 16, uuid + 20);
    if (find(name, &sensors->nvml_device) != NVML_SUCCESS)
        return NULL;
    sensors->clock = (NvmlReadOf *)nvml("nvmlDeviceGetClockInfo");
    sensors->temperature = (NvmlReadOf *)nvml("nvmlDeviceGetTemperature");
    sensors->power = (NvmlRead *)nvml("nvmlDeviceGetPowerUsage");
    sensors->reasons = (NvmlReadMask *)nvml("nvmlDeviceGetCurrentClocksThrottleReasons");
    return sensors;
}

static double nvml_value(const Sensors *sensors, NvmlReadOf *read, int which) {
    unsigned value = 0;
    return read && read(sensors->nvml_device, which, &value) == NVML_SUCCESS ? (double)value : NAN;
}

static SensorReading read_nvml(const Sensors *sensors) {
    unsigned milliwatts = 0;
    unsigned long long reasons = 0;
    const bool has_power =
        sensors->power && sensors->power(sensors->nvml_device, &milliwatts) == NVML_SUCCESS;
    const bool has_reasons =
        sensors->reasons && sensors->reasons(sensors->nvml_device, &reasons) == NVML_SUCCESS;
    return (SensorReading){nvml_value(sensors, sensors->clock, NVML_CLOCK_GRAPHICS),
                           nvml_value(sensors, sensors->clock, NVML_CLOCK_MEM),
                           nvml_value(sensors, sensors->temperature, NVML_TEMPERATURE_GPU),
                           has_power ? milliwatts / 1e3 : NAN,
                           has_reasons && (reasons & NVML_SLOWDOWN_REASONS) != 0};
}

// Decimal, or hexadecimal after 0x.
static double number_in(const char *path) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    Error unreadable;
    double number = NAN;
    if (path && file_read(path, 1 << 16, &text, &unreadable)) {
        char *end = NULL;
        number = strtod(text_string(&text), &end);
        number = end == text_string(&text) ? NAN : number;
    }
    arena_free(&scratch);
    return number;
}

// FOLDER/PARENT/*/NAME, the first that exists.
static const char *find_file(Arena *arena, const char *folder, const char *parent, const char *name) {
    Strings children = {0};
    folder_list(arena, path_join(arena, folder, parent), &children);
    for (size_t i = 0; i < children.count; i++) {
        const char *path = string_format(arena, "%s/%s/%s/%s", folder, parent, children.items[i], name);
        if (file_exists(path))
            return path;
    }
    return NULL;
}

static bool has_pci_id(Arena *arena, const char *folder, const char *pci_id) {
    char *colon = NULL;
    const double vendor = strtod(pci_id, &colon);
    const double found = number_in(path_join(arena, folder, "vendor"));
    // A GPU that is part of a chip is on no PCI bus, though Vulkan gives it ids.
    return *colon != ':' || isnan(found) ||
           (found == vendor && number_in(path_join(arena, folder, "device")) == strtod(colon + 1, NULL));
}

static const char *find_gpu_folder(Arena *arena, const char *root, const char *pci_id) {
    Strings nodes = {0};
    folder_list(arena, path_join(arena, root, "class/drm"), &nodes);
    const char *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const char *folder = string_format(arena, "%s/class/drm/%s/device", root, nodes.items[i]);
        if (string_starts_with(nodes.items[i], "renderD") && has_pci_id(arena, folder, pci_id)) {
            found = folder;
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

// The names are those of the kernel's hwmon and devfreq classes, and of its i915 driver.
const Sensors *sensors_open_sysfs(Arena *arena, const char *root, const char *pci_id) {
    const char *gpu = find_gpu_folder(arena, root, pci_id);
    if (!gpu)
        return NULL;
    const char *hwmon_clock = find_file(arena, gpu, "hwmon", "freq1_input");
    const char *mean_power = find_file(arena, gpu, "hwmon", "power1_average");
    Sensors *sensors = ARENA_NEW(arena, Sensors, 1);
    *sensors = (Sensors){
        .clock_hz = hwmon_clock ? hwmon_clock : find_file(arena, gpu, "devfreq", "cur_freq"),
        .clock_mhz = find_file(arena, gpu, "drm", "gt_act_freq_mhz"),
        .memory_clock_hz = find_file(arena, gpu, "hwmon", "freq2_input"),
        .millidegrees = find_file(arena, gpu, "hwmon", "temp1_input"),
        .limit_millidegrees = find_file(arena, gpu, "hwmon", "temp1_crit"),
        .microwatts = mean_power ? mean_power : find_file(arena, gpu, "hwmon", "power1_input"),
        .thermal_throttle = find_file(arena, gpu, "drm", "gt/gt0/throttle_reason_thermal"),
    };
    return sensors;
}

SensorReading sensors_read(const Sensors *sensors) {
    if (sensors->nvml_device)
        return read_nvml(sensors);
    const double millidegrees = number_in(sensors->millidegrees);
    const double limit = number_in(sensors->limit_millidegrees);
    return (SensorReading){
        sensors->clock_hz ? number_in(sensors->clock_hz) / 1e6 : number_in(sensors->clock_mhz),
        number_in(sensors->memory_clock_hz) / 1e6, millidegrees / 1e3, number_in(sensors->microwatts) / 1e6,
        number_in(sensors->thermal_throttle) > 0 || (limit > 0 && millidegrees >= limit)};
}
