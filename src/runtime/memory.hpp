// Counting bytes against a limit, and memory that is counted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <lanelife/error.hpp>

namespace lanelife::runtime {

/// a * b, or the largest value if that overflows, which no memory limit allows.
constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

constexpr std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
  return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/// "1.5 GiB"
std::string format_bytes(std::uint64_t bytes);

/// `max_memory`, or default_memory_limit() if that is 0.
std::uint64_t memory_limit(std::uint64_t max_memory);

bool fits_in_memory(std::uint64_t bytes, std::uint64_t max_memory);

/// Throws "<what> needs 3 GiB, over the memory limit of 2 GiB" unless `bytes` fits.
void require_memory(std::uint64_t bytes, std::uint64_t max_memory, std::string_view what);

/// Throws "the system refused 3 GiB of memory".
[[noreturn]] void throw_refused(std::uint64_t bytes);

/// Whether it is the memory limit, or the system's refusal of memory.
bool is_out_of_memory(const std::exception& error);

/// One line for the user, which for std::bad_alloc is "out of memory".
const char* cause_of(const std::exception& error);

/// Runs `work`, and returns false if it failed for want of memory.
bool within_memory(const auto& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    if (!is_out_of_memory(error)) throw;
    return false;
  }
}

/// Zeroed words that start on a cache line. Large ones cost nothing until they are touched.
class AlignedWords {
 public:
  AlignedWords() = default;
  /// Throws if the system refuses.
  explicit AlignedWords(std::size_t count);

  [[nodiscard]] std::uint64_t* data() const { return words_.get(); }
  [[nodiscard]] std::size_t size() const { return words_ ? words_.get_deleter().count : 0; }

 private:
  struct Release {
    std::size_t count;
    void operator()(std::uint64_t* words) const noexcept;
  };

  std::unique_ptr<std::uint64_t, Release> words_;
};

/// A memory limit, and how much of it is reserved. Whatever holds memory holds a Reservation beside
/// it, so the total is right however that owner ends. It is for one thread at a time.
///
/// A `describe` argument returns what the memory is for, such as "the pattern". It is called only
/// to build an error.
class MemoryBudget {
 public:
  /// Returns its bytes when it is destroyed. The budget must outlive it.
  class Reservation {
   public:
    Reservation() = default;
    Reservation(Reservation&& other) noexcept { *this = std::move(other); }
    Reservation& operator=(Reservation&& other) noexcept {
      release();
      budget_ = other.budget_;
      bytes_ = std::exchange(other.bytes_, 0);
      return *this;
    }
    ~Reservation() { release(); }

    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

   private:
    friend MemoryBudget;
    Reservation(MemoryBudget& budget, std::uint64_t bytes) : budget_(&budget), bytes_(bytes) {
      budget.reserved_ += bytes;
    }
    void release() {
      if (bytes_ != 0) budget_->reserved_ -= bytes_;
    }

    MemoryBudget* budget_ = nullptr;
    std::uint64_t bytes_ = 0;
  };

  /// 0 is default_memory_limit().
  explicit MemoryBudget(std::uint64_t max_memory)
      : limit_(std::min<std::uint64_t>(memory_limit(max_memory), PTRDIFF_MAX)) {}
  MemoryBudget(const MemoryBudget&) = delete;
  MemoryBudget& operator=(const MemoryBudget&) = delete;

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t available() const { return limit_ - reserved_; }

  /// These three throw unless the bytes are available.
  void require(std::uint64_t bytes, const auto& describe) const {
    if (bytes > available()) require_memory(saturating_sum(reserved_, bytes), limit_, describe());
  }
  [[nodiscard]] Reservation reserve(std::uint64_t bytes, const auto& describe) {
    require(bytes, describe);
    return {*this, bytes};
  }
  void resize(Reservation& held, std::uint64_t bytes, const auto& describe) {
    if (bytes > held.bytes_) require(bytes - held.bytes_, describe);
    held = {*this, bytes};
  }

  /// The system can run out before the limit is reached. So this takes enough address space to save
  /// what is reserved to a file, and leaves it untouched until release_kept_back().
  void keep_back_for_saving();
  void release_kept_back() { kept_back_ = {}; }

 private:
  std::uint64_t limit_;
  std::uint64_t reserved_ = 0;
  AlignedWords kept_back_;
};

/// Working memory that is kept between calls, and counted in a budget.
class Scratch {
 public:
  explicit Scratch(MemoryBudget& budget) : budget_(budget) {}

  [[nodiscard]] std::uint64_t bytes() const { return reservation_.bytes(); }

  /// At least `words`, holding whatever they last held. Throws if there is no memory for them.
  std::uint64_t* take(std::uint64_t words, const auto& describe) {
    if (words > words_.size()) {
      release();
      auto reservation = budget_.reserve(saturating_product(words, 8), describe);
      words_ = AlignedWords(words);
      reservation_ = std::move(reservation);
    }
    return words_.data();
  }

  void release() {
    words_ = {};
    reservation_ = {};
  }

 private:
  MemoryBudget& budget_;
  MemoryBudget::Reservation reservation_;
  AlignedWords words_;
};

}  // namespace lanelife::runtime
