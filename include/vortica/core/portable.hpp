#pragma once

/// Marks a function that runs on the host and, under nvcc, on the device.
#ifdef __CUDACC__
#define VORTICA_HOST_DEVICE __host__ __device__
#else
#define VORTICA_HOST_DEVICE
#endif

/// Start to fetch memory that will soon be written, or read.
#ifdef _MSC_VER
#define VORTICA_PREFETCH(address) static_cast<void>(address)
#define VORTICA_PREREAD(address) static_cast<void>(address)
#else
#define VORTICA_PREFETCH(address) __builtin_prefetch(address, 1)
#define VORTICA_PREREAD(address) __builtin_prefetch(address, 0, 2)
#endif

/// Marks a formula over lanes (see lanes.hpp). It must be inlined, because only then does it take
/// on the instruction set of the SIMD loop that calls it.
#ifdef _MSC_VER
#define VORTICA_FORMULA VORTICA_HOST_DEVICE __forceinline
#else
#define VORTICA_FORMULA VORTICA_HOST_DEVICE inline __attribute__((always_inline))
#endif

/// Loops over arrays of registers must unroll fully, or the arrays go to memory.
#if !defined(VORTICA_UNROLL) && defined(_MSC_VER)
#define VORTICA_UNROLL
#elif !defined(VORTICA_UNROLL)
#define VORTICA_UNROLL _Pragma("GCC unroll 16")
#endif

/// Marks scalar work that a SIMD loop calls, and that would only bloat it.
#ifdef _MSC_VER
#define VORTICA_APART __declspec(noinline)
#else
#define VORTICA_APART __attribute__((noinline))
#endif
