// The public functions on whole boards that a kernel does, given the kernel. The public ones use
// kernel::default_operations(), and the checker and the bench choose their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <lanelife/board.hpp>
#include <lanelife/edit.hpp>

#include "kernels/kernel.hpp"

namespace lanelife {

inline kernel::Cells kernel_cells(const ConstBoardView& board) {
  return {board.data(), static_cast<std::ptrdiff_t>(board.stride()), board.width(), board.height()};
}

std::uint64_t population(const kernel::BoardOperations& operations, const ConstBoardView& board);
std::optional<Box> bounding_box(const kernel::BoardOperations& operations,
                                const ConstBoardView& board);
bool are_equal(const kernel::BoardOperations& operations, const ConstBoardView& a,
               const ConstBoardView& b);

void paste(const kernel::BoardOperations& operations, const ConstBoardView& pattern,
           const BoardView& board, Point corner, PasteMode mode);
void invert(const kernel::BoardOperations& operations, const BoardView& board);

void pack_bytes(const kernel::BoardOperations& operations, std::span<const std::uint8_t> bytes,
                std::size_t stride, const BoardView& board);
void unpack_bytes(const kernel::BoardOperations& operations, const ConstBoardView& board,
                  std::span<std::uint8_t> bytes, std::size_t stride);

}  // namespace lanelife
