/* product.h - the version of gpucompat itself. */
#ifndef GPUCOMPAT_BASE_PRODUCT_H
#define GPUCOMPAT_BASE_PRODUCT_H
#define GPUCOMPAT_VERSION "0.1.0"
#endif
