#include "mpi/ranks.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "runtime/memory.hpp"

namespace lanelife::mpi {
namespace {

/// MPI counts in ints.
template <class Byte>
void in_pieces(std::span<Byte> bytes, const auto& transfer) {
  while (!bytes.empty()) {
    const std::size_t count = std::min<std::size_t>(bytes.size(), 1 << 30);
    transfer(bytes.data(), static_cast<int>(count));
    bytes = bytes.subspan(count);
  }
}

/// Of a fixed size, so that a rank with no memory left can still tell the others.
struct Cause {
  ErrorCode code = ErrorCode::io;
  std::array<char, 8192> message{};
};

Cause cause_of(const std::exception_ptr& failure) {
  const auto make = [](ErrorCode code, const char* message) {
    Cause cause{code, {}};
    std::snprintf(cause.message.data(), cause.message.size(), "%s", message);
    return cause;
  };
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    return make(error.code(), error.what());
  } catch (const std::exception& error) {
    return make(runtime::is_out_of_memory(error) ? ErrorCode::memory_limit : ErrorCode::io,
                runtime::cause_of(error));
  } catch (...) {
    return make(ErrorCode::invalid_argument, "a callback threw an unknown exception");
  }
}

}  // namespace

Ranks::Ranks(MPI_Comm communicator) {
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0) throw Error(ErrorCode::invalid_argument, "MPI has not been started");
  if (communicator == MPI_COMM_NULL || MPI_Comm_dup(communicator, &communicator_) != MPI_SUCCESS) {
    throw Error(ErrorCode::invalid_argument, "the communicator cannot be duplicated");
  }
  MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(communicator_, &rank_);
  MPI_Comm_size(communicator_, &size_);
  MPI_Query_thread(&thread_level_);
}

Ranks::~Ranks() {
  int ended = 0;
  MPI_Finalized(&ended);
  if (ended == 0) MPI_Comm_free(&communicator_);
}

void Ranks::send(std::span<const std::byte> bytes, int to) const {
  in_pieces(bytes, [&](const std::byte* piece, int count) {
    MPI_Send(piece, count, MPI_BYTE, to, 0, communicator_);
  });
}

void Ranks::receive(std::span<std::byte> bytes, int from) const {
  in_pieces(bytes, [&](std::byte* piece, int count) {
    MPI_Recv(piece, count, MPI_BYTE, from, 0, communicator_, MPI_STATUS_IGNORE);
  });
}

std::int64_t Ranks::least(std::int64_t value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_MIN, communicator_);
  return value;
}

std::uint64_t Ranks::sum(std::uint64_t value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, communicator_);
  return value;
}

void Ranks::broadcast(std::string& text) const {
  const std::uint64_t length = sum(is_root() ? text.size() : 0);
  on_each([&] { text.resize(length); });
  in_pieces(std::span(text),
            [&](char* piece, int count) { MPI_Bcast(piece, count, MPI_BYTE, 0, communicator_); });
}

void Ranks::agree(const std::exception_ptr& failure) const {
  const auto first = static_cast<int>(least(failure ? rank_ : size_));
  if (first == size_) return;
  Cause cause = first == rank_ ? cause_of(failure) : Cause{};
  MPI_Bcast(&cause, sizeof cause, MPI_BYTE, first, communicator_);
  const std::string where = first == 0 ? "" : "rank " + std::to_string(first) + ": ";
  throw AgreedError(cause.code, where + cause.message.data());
}

}  // namespace lanelife::mpi
