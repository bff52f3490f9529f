// A Vulkan driver for tests: lavapipe, posing as an integrated GPU that fails on demand.
//
// The folder that FAULTY_DRIVER names holds its switches, which are empty files:
//   lost          every device is lost, as during a driver's reset, and no new one opens
//   no-swapchain  it offers to draw on a window and then cannot, as on some hybrid laptops
//   no-present    it opens and configures, and fails at the first picture
// It leaves the file `refused` there whenever it refuses a device.

#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INITIALIZATION_FAILED = -3, DEVICE_LOST = -4, INTEGRATED_GPU = 1 };

typedef void *(*Lookup)(void *, const char *);
// Each function that is wrapped takes at most four arguments, all of them passed in registers.
typedef int32_t (*Call)(void *, void *, void *, void *);

// The start of VkPhysicalDeviceProperties.
struct Properties {
    uint32_t api_version, driver_version, vendor, device, type;
    char name[256];
};

static void *lavapipe(const char *symbol) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), symbol);
}

static int open_switch(const char *name, int flags) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTY_DRIVER"), name);
    return close(open(path, flags, 0644)) == 0;
}

static int is_on(const char *name) { return open_switch(name, O_RDONLY); }

static int refuses_device(void) { return is_on("lost") && open_switch("refused", O_CREAT); }

#define FAILING(function, condition, error)                                \
    static Call real_##function;                                           \
    static int32_t faulty_##function(void *a, void *b, void *c, void *d) { \
        return (condition) ? (error) : real_##function(a, b, c, d);        \
    }

FAILING(vkCreateDevice, refuses_device(), DEVICE_LOST)
FAILING(vkGetSemaphoreCounterValue, is_on("lost"), DEVICE_LOST)
FAILING(vkCreateSwapchainKHR, is_on("no-swapchain"), INITIALIZATION_FAILED)
FAILING(vkQueuePresentKHR, is_on("no-present"), DEVICE_LOST)

static Call real_vkGetPhysicalDeviceProperties;
static void faulty_vkGetPhysicalDeviceProperties(void *adapter, struct Properties *properties) {
    real_vkGetPhysicalDeviceProperties(adapter, properties, NULL, NULL);
    properties->type = INTEGRATED_GPU;
    strcpy(properties->name, "Faulty");
}

static void *wrap(const char *name, void *real);

static Lookup real_vkGetDeviceProcAddr;
static void *faulty_vkGetDeviceProcAddr(void *device, const char *name) {
    return wrap(name, real_vkGetDeviceProcAddr(device, name));
}

#define WRAP(function)                          \
    if (real && strcmp(name, #function) == 0) { \
        real_##function = real;                 \
        return faulty_##function;               \
    }

static void *wrap(const char *name, void *real) {
    WRAP(vkCreateDevice)
    WRAP(vkGetSemaphoreCounterValue)
    WRAP(vkCreateSwapchainKHR)
    WRAP(vkQueuePresentKHR)
    WRAP(vkGetPhysicalDeviceProperties)
    WRAP(vkGetDeviceProcAddr)
    return real;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    if (strncmp(name, "vk_icd", 6) == 0) {
        return NULL;
    }
    return wrap(name, ((Lookup)lavapipe("vk_icdGetInstanceProcAddr"))(instance, name));
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int32_t(*)(uint32_t *))lavapipe("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}
