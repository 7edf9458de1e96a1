// Clocks, temperature and power, from a made-up sysfs and a mock of NVML.
#include "support/runs.h"

#include "harness/measure/sensor_log.h"

#include <math.h>

static void put(Fixture *f, const char *node, const char *name, const char *value) {
    const char *path = string_format(&f->arena, "class/drm/%s/device/%s", node, name);
    assert_ok(f, folder_create(path_folder(&f->arena, fixture_path(f, path)), &f->error));
    fixture_write(f, path, value);
}

static void sysfs_gives_the_gpu_with_that_pci_id(void **state) {
    Fixture *f = *state;
    put(f, "renderD128", "vendor", "0x8086\n");
    put(f, "renderD128", "device", "0x46a6\n");
    put(f, "renderD128", "drm/card0/gt_act_freq_mhz", "1300\n");
    put(f, "renderD128", "drm/card0/gt/gt0/throttle_reason_thermal", "1\n");
    put(f, "renderD129", "vendor", "0x1002\n");
    put(f, "renderD129", "device", "0x73bf\n");
    put(f, "renderD129", "hwmon/hwmon3/freq1_input", "2250000000\n");
    put(f, "renderD129", "hwmon/hwmon3/freq2_input", "1000000000\n");
    put(f, "renderD129", "hwmon/hwmon3/temp1_input", "64000\n");
    put(f, "renderD129", "hwmon/hwmon3/temp1_crit", "100000\n");
    put(f, "renderD129", "hwmon/hwmon3/power1_average", "203000000\n");
    const Sensors *amd = sensors_open_sysfs(&f->arena, f->folder, "0x1002:0x73bf");
    SensorReading reading = sensors_read(amd);
    assert_near(reading.clock_mhz, 2250, 0);
    assert_near(reading.memory_clock_mhz, 1000, 0);
    assert_near(reading.temperature_c, 64, 0);
    assert_near(reading.power_w, 203, 0);
    assert_false(reading.slowed);
    put(f, "renderD129", "hwmon/hwmon3/temp1_input", "100000\n");
    assert_true(sensors_read(amd).slowed);
    reading = sensors_read(sensors_open_sysfs(&f->arena, f->folder, "0x8086:0x46a6"));
    assert_near(reading.clock_mhz, 1300, 0);
    assert_true(reading.slowed && isnan(reading.power_w));
    assert_null(sensors_open_sysfs(&f->arena, f->folder, "0x10de:0x2330"));
    assert_null(sensors_open_sysfs(&f->arena, f->folder, ""));
}

// Of a GPU in a phone's chip, which gives these clocks in turn.
static SensorReading summary_of(Fixture *f, const char *clocks_mhz) {
    put(f, "renderD128", "devfreq/gpu/cur_freq", "");
    SensorLog log = {&f->arena, sensors_open_sysfs(&f->arena, f->folder, "0x13b5:0x92020010")};
    Strings clocks = {0};
    string_split(&f->arena, clocks_mhz, ' ', &clocks);
    for (size_t i = 0; i < clocks.count; i++) {
        put(f, "renderD128", "devfreq/gpu/cur_freq", string_format(&f->arena, "%s000000\n", clocks.items[i]));
        log.next_seconds = 0;
        sensor_log_poll(&log);
    }
    return sensor_log_summary(&log);
}

static void a_clock_that_falls_and_stays_down_is_throttling(void **state) {
    Fixture *f = *state;
    assert_true(summary_of(f, "800 800 800 800 800 700 700 700 700").slowed);
    assert_false(summary_of(f, "300 800 800 800 500 800 800 790 0").slowed);
    assert_near(summary_of(f, "300 800 800 800 800 800 800 800 0").clock_mhz, 800, 0);
    assert_true(isnan(summary_of(f, "none").clock_mhz));
}

static const Row *run_with_nvml(Fixture *f, const char *reasons) {
    assert_exit(
        fixture_run(f,
                    "LD_LIBRARY_PATH=$PWD MOCK_NVML_REASONS=%s decalbench run --scene tiny.json --technique "
                    "mobile --backend vulkan --samples 1 --timer cpu --no-floors --overwrite --out out",
                    reasons),
        0);
    return find_row(read_rows(f, "out"), "*/mobile", "frame");
}

static void a_run_records_nvml_and_flags_heat_but_not_the_power_cap(void **state) {
    Fixture *f = *state;
    skip_on_windows("the stand-in for NVML is a Linux library");
    write_tiny_scene(f);
    assert_exit(fixture_run(f, C_COMPILER " -shared -fPIC -o libnvidia-ml.so.1 '" SOURCE_DIR
                                          "/tests/fixtures/mock_nvml.c'"),
                0);
    const Row *row = run_with_nvml(f, "0x4");
    assert_near(row->clock_mhz, 1980, 0);
    assert_near(row->memory_clock_mhz, 2619, 0);
    assert_near(row->temperature_c, 61, 0);
    assert_near(row->power_w, 123.5, 0);
    assert_false(row_is_flagged(row, "throttled"));
    assert_true(row_is_flagged(run_with_nvml(f, "0x20"), "throttled"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sysfs_gives_the_gpu_with_that_pci_id),
        TEST(a_clock_that_falls_and_stays_down_is_throttling),
        TEST(a_run_records_nvml_and_flags_heat_but_not_the_power_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
