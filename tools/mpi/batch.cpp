// In each round the ranks compute consecutive chunks, and the root writes them in that order.
#include <algorithm>
#include <memory>
#include <type_traits>

#include "board/storage.hpp"
#include "tools/common/batch_summary.hpp"
#include "tools/common/interrupt.hpp"
#include "tools/mpi/commands.hpp"

namespace lanelife::cli {
namespace {

using jobs::BatchChunk;

static_assert(std::is_trivially_copyable_v<Cycle>, "cycles travel as bytes");

std::span<std::byte> bytes_of(BatchView boards) {
  return {reinterpret_cast<std::byte*>(boards.data()), boards.count() * board_bytes(boards.size())};
}

void send_chunk(const mpi::Ranks& ranks, const BatchChunk& chunk, bool pairs) {
  if (pairs) ranks.send(bytes_of(chunk.starts), 0);
  ranks.send(bytes_of(chunk.ends), 0);
  ranks.send(std::as_bytes(chunk.populations), 0);
  ranks.send(std::as_bytes(chunk.cycles), 0);
}

/// On the root. The boards and results take the place of those of `own`, which is no smaller and
/// has been written.
BatchChunk receive_chunk(const mpi::Ranks& ranks, int from, const BatchChunk& own, bool pairs,
                         std::uint64_t first, std::size_t count) {
  const auto scaled = [&](std::size_t length) { return length / own.starts.count() * count; };
  const BatchChunk chunk{first, own.starts.slice(0, count),
                         own.ends.slice(0, scaled(own.ends.count())),
                         own.populations.first(scaled(own.populations.size())),
                         own.cycles.first(scaled(own.cycles.size()))};
  if (pairs) ranks.receive(bytes_of(chunk.starts), from);
  ranks.receive(bytes_of(chunk.ends), from);
  ranks.receive(std::as_writable_bytes(chunk.populations), from);
  ranks.receive(std::as_writable_bytes(chunk.cycles), from);
  return chunk;
}

/// The boards that one round covers. The last ranks may get fewer than `each`, or none.
struct Round {
  std::uint64_t first;
  std::uint64_t left;
  std::uint64_t each;

  [[nodiscard]] std::uint64_t before(int rank) const { return std::min(left, each * rank); }
  [[nodiscard]] std::uint64_t first_of(int rank) const { return first + before(rank); }
  [[nodiscard]] std::size_t count_of(int rank) const { return before(rank + 1) - before(rank); }
};

/// Takes every chunk even after a failed write, since the other ranks are waiting to send.
void collect(const mpi::Ranks& ranks, const Round& round, const BatchChunk& own, bool pairs,
             jobs::BatchWriter& into) {
  std::exception_ptr failure = mpi::attempt([&] { into.add(own); });
  for (int rank = 1; rank < ranks.size() && round.count_of(rank) > 0; ++rank) {
    const BatchChunk chunk =
        receive_chunk(ranks, rank, own, pairs, round.first_of(rank), round.count_of(rank));
    if (!failure) failure = mpi::attempt([&] { into.add(chunk); });
  }
  if (failure) std::rethrow_exception(failure);
}

ExitStatus batch(const mpi::Ranks& ranks, BatchArguments& arguments) {
  if (!ranks.allows_threads()) arguments.input.threads = 1;
  std::unique_ptr<jobs::BatchRunner> runner;
  ranks.on_each([&] {
    check_together(arguments);
    const std::optional<std::filesystem::path>& input = arguments.input.file;
    if (input && (*input == "-" || std::filesystem::is_other(*input))) {
      refuse("every rank reads the input, so it must be a file and not a stream");
    }
    runner = open_batch(arguments);
  });
  const jobs::BatchJob& job = runner->job();
  const std::uint64_t capacity = ranks.least(static_cast<std::int64_t>(runner->capacity()));
  prepare_for_interrupts(arguments);
  std::optional<jobs::BatchWriter> writer;
  ranks.on_root([&] {
    warn_of_losses(arguments, job);
    writer.emplace(arguments.outputs, job);
  });

  for (std::uint64_t done = 0; done < job.count;) {
    const std::uint64_t left = job.count - done;
    const Round round{job.first + done, left, std::min(capacity, (left - 1) / ranks.size() + 1)};
    std::optional<BatchChunk> chunk;
    ranks.on_each([&] {
      if (round.count_of(ranks.rank()) == 0) return;
      chunk = runner->compute(round.first_of(ranks.rank()), round.count_of(ranks.rank()),
                              [](std::uint64_t /*results_done*/) { return !interrupted(); });
    });
    if (ranks.any(interrupted())) return ExitStatus::interrupted;
    if (chunk && !ranks.is_root()) send_chunk(ranks, *chunk, arguments.outputs.pairs);
    ranks.on_root([&] { collect(ranks, round, *chunk, arguments.outputs.pairs, *writer); });
    done += round.before(ranks.size());
  }
  // The other ranks cannot tell the root of a signal while it prints.
  if (!ranks.is_root()) exit_on_interrupt();
  ExitStatus status = ExitStatus::done;
  ranks.on_root([&] { status = finish_batch(*writer, arguments, *runner); });
  return static_cast<ExitStatus>(ranks.most(static_cast<int>(status)));
}

}  // namespace

Command mpi_batch_command(const mpi::Ranks& ranks) {
  const auto arguments = std::make_shared<BatchArguments>();
  std::vector<Option> options = batch_options(*arguments);
  std::ranges::find(options, "INPUT", &Option::names)->help = "A .npy file of shape (N, H, W)";
  return {
      .name = "batch",
      .summary = "Step or settle many small boards, spread over the ranks",
      .examples = {"mpirun -n 4 lanelife-mpi batch --soup 0.5 --size 32x32 --count 1000000 "
                   "--settle -o census.csv"},
      .options = std::move(options),
      .run = [&ranks, arguments] { return batch(ranks, *arguments); },
  };
}

}  // namespace lanelife::cli
