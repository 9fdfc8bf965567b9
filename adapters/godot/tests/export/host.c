// Loads a web library with dlopen, as Godot does, and calls its entry point. The engine's functions do nothing.
//
// WebAssembly checks each call's types, so every function that the entry point calls is here with its own.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t major, minor, patch;
    const char *name;
} Version;

typedef struct {
    int level;
    void *data, *initialize, *deinitialize;
} Initialization;

static int asked;

static void unexpected(void) { abort(); }
static void destroy(void *value) {}
static void get_version(Version *version) { *version = (Version){4, 3, 0, "Godot Engine v4.3.stable.host"}; }
static void new_name(void *name, const char *text, uint8_t is_static) {}
static void new_text(void *name, const char *text, int64_t length) {}
static void *for_type(int type) { return destroy; }
static void *get_constructor(int type, int number) { return unexpected; }
static void *get_operator(int operator, int left, int right) { return unexpected; }
static void *get_function(void *name, int64_t hash) { return unexpected; }
static void *get_method(int type, void *name, int64_t hash) { return unexpected; }

static void *get_proc_address(const char *name) {
    const struct {
        const char *name;
        void *function;
    } known[] = {
        {"get_godot_version", get_version},
        {"get_godot_version2", NULL},
        {"get_variant_from_type_constructor", for_type},
        {"get_variant_to_type_constructor", for_type},
        {"string_name_new_with_latin1_chars", new_name},
        {"string_name_new_with_utf8_chars_and_len", new_text},
        {"variant_get_ptr_builtin_method", get_method},
        {"variant_get_ptr_constructor", get_constructor},
        {"variant_get_ptr_destructor", for_type},
        {"variant_get_ptr_operator_evaluator", get_operator},
        {"variant_get_ptr_utility_function", get_function},
    };
    asked++;
    for (size_t place = 0; place < sizeof known / sizeof *known; place++) {
        if (strcmp(name, known[place].name) == 0) return known[place].function;
    }
    return unexpected;
}

int main(int count, char **arguments) {
    void *library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    uint8_t (*enter)(void *, void *, Initialization *) = library ? dlsym(library, "throng_init") : NULL;
    if (!enter) {
        fprintf(stderr, "%s\n", count == 2 ? dlerror() : "usage: host LIBRARY");
        return 1;
    }
    Initialization filled = {0};
    if (!enter(get_proc_address, library, &filled) || !filled.initialize || !filled.deinitialize) {
        fprintf(stderr, "throng_init failed\n");
        return 1;
    }
    printf("%s is loaded, and has asked for %d of the engine's functions\n", arguments[1], asked);
    return 0;
}
