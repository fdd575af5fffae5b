// The ranks of a job, and agreement on errors: no rank may leave while others wait for it.
// The root is rank 0.
#pragma once

#include <mpi.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <string>

#include <lanelife/error.hpp>

namespace lanelife::mpi {

/// An error that every rank is throwing.
class AgreedError : public Error {
 public:
  using Error::Error;
};

/// A private duplicate of a communicator. A fault in MPI's own messaging ends the job.
class Ranks {
 public:
  explicit Ranks(MPI_Comm communicator);
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks();

  [[nodiscard]] MPI_Comm communicator() const { return communicator_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  /// Whether MPI has granted MPI_THREAD_FUNNELED or more. If not, this rank must start no thread.
  [[nodiscard]] bool allows_threads() const { return thread_level_ >= MPI_THREAD_FUNNELED; }

  void send(std::span<const std::byte> bytes, int to) const;
  void receive(std::span<std::byte> bytes, int from) const;

  // The rest are collective.

  [[nodiscard]] std::int64_t least(std::int64_t value) const;
  [[nodiscard]] std::int64_t most(std::int64_t value) const { return -least(-value); }
  [[nodiscard]] bool any(bool value) const { return most(value ? 1 : 0) != 0; }
  [[nodiscard]] std::uint64_t sum(std::uint64_t value) const;
  /// Gives every rank the root's text.
  void broadcast(std::string& text) const;

  /// Throws the failure of the lowest rank that has one, as an AgreedError.
  void agree(const std::exception_ptr& failure) const;
  /// Runs work that needs no other rank, and agrees on how it went.
  void on_each(const auto& work) const;
  void on_root(const auto& work) const {
    on_each([&] {
      if (is_root()) work();
    });
  }

 private:
  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  int thread_level_ = MPI_THREAD_SINGLE;
};

/// What `work` throws, if anything.
std::exception_ptr attempt(const auto& work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

void Ranks::on_each(const auto& work) const { agree(attempt(work)); }

}  // namespace lanelife::mpi
