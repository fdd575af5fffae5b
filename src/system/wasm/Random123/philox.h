// Comes before Random123's own header on the include path. That one refuses any CPU that it has not
// been tried on, though its C99 code needs nothing of one. So it is told that this is 32-bit Arm.
#pragma once
#pragma GCC system_header

// These come first, so that they do not see the pretence.
#include <assert.h>
#include <stdint.h>

#define __arm__ 1  // NOLINT(bugprone-reserved-identifier)
#include <Random123/features/compilerfeatures.h>
#undef __arm__
#include_next <Random123/philox.h>
