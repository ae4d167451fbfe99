/* The rest of image.h, for an artifact that can load no .so. */

static inline char *code_rt_image_origin(const void *address) {
    (void)address;
    return NULL;
}

static inline bool code_rt_image_has_company(void) {
    return false;
}

static inline bool code_rt_image_unload(CodeRtImage *image, const CodeRtExports *exports) {
    (void)image, (void)exports;
    return true;
}

static inline char *code_rt_image_load(CodeRtImage *image, CodeRtExports *exports, const char *path,
                                       uint32_t newest_generation) {
    (void)newest_generation;
    *image = (CodeRtImage){.copy = -1};
    memset(exports, 0, sizeof *exports);
    return code_rt_image_text(
        "cannot load native module '%s': this program was built to load no shared library", path);
}
