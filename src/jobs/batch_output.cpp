#include "jobs/batch_output.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "io/formats/npy.hpp"
#include "io/losses.hpp"

namespace lanelife::jobs {
namespace {

void write_number(io::Output& output, std::uint64_t number, char after) {
  std::array<char, 21> text{};
  char* const end = std::to_chars(text.data(), &text.back(), number).ptr;
  *end = after;
  output.write({text.data(), end + 1});
}

void write_csv_chunk(io::Output& output, const BatchJob& job, const BatchChunk& chunk) {
  std::vector<std::string> fields;
  fields.reserve(job.rules.size());
  for (const BatchRule& rule : job.rules) {
    const bool has_comma = rule.name.find(',') != std::string::npos;
    fields.push_back(has_comma ? '"' + rule.name + "\"," : rule.name + ",");
  }
  for (std::size_t i = 0; i < chunk.populations.size(); ++i) {
    write_number(output, chunk.first + i / fields.size(), ',');
    output.write(fields[i % fields.size()]);
    write_number(output, chunk.populations[i], job.settle ? ',' : '\n');
    if (const std::optional<Cycle> cycle = chunk.cycle(i)) {
      write_number(output, cycle->transient, ',');
      write_number(output, cycle->period, '\n');
    } else if (job.settle) {
      output.write(",\n");
    }
  }
}

void write_npy_header(io::Output& output, const BatchJob& job, bool pairs) {
  std::vector<std::uint64_t> shape = {job.count};
  if (job.rules.size() > 1) shape.push_back(job.rules.size());
  if (pairs) shape.push_back(2);
  shape.push_back(job.size.height);
  shape.push_back(job.size.width);
  output.write(io::npy_header(shape));
}

void write_npy_chunk(io::Output& output, const BatchJob& job, bool pairs, const BatchChunk& chunk) {
  const std::size_t count = chunk.starts.count();
  for (std::size_t board = 0; board < count; ++board) {
    for (std::size_t rule = 0; rule < job.rules.size(); ++rule) {
      if (pairs) io::write_npy_cells(output, chunk.starts[board]);
      io::write_npy_cells(output, chunk.ends[rule * count + board]);
    }
  }
}

}  // namespace

std::optional<std::string> loss_warning(const BatchOutputs& outputs, const BatchJob& job) {
  if (!outputs.npy || outputs.csv) return std::nullopt;
  if (job.rules.size() > 1) return io::describe_losses(io::Format::npy, {"the rules"});
  const BatchRule& only = job.rules.front();
  if (only.rule == Rule() && only.edges == Edges::torus()) return std::nullopt;
  return io::describe_losses(io::Format::npy, {"the rule " + only.name});
}

BatchWriter::BatchWriter(const BatchOutputs& outputs, const BatchJob& job)
    : job_(job), pairs_(outputs.pairs) {
  if (outputs.csv) {
    csv_.emplace(*outputs.csv);
    csv_->buffer.write(job.settle ? "index,rule,population,transient,period\n"
                                  : "index,rule,population\n");
  }
  if (outputs.npy) write_npy_header(npy_.emplace(*outputs.npy).buffer, job, pairs_);
}

void BatchWriter::add(const BatchChunk& chunk) {
  if (csv_) write_csv_chunk(csv_->buffer, job_, chunk);
  if (npy_) write_npy_chunk(npy_->buffer, job_, pairs_, chunk);
  totals_.add(job_, chunk);
}

void BatchWriter::commit() {
  if (csv_) csv_->buffer.flush();
  if (npy_) npy_->buffer.flush();
  if (csv_) csv_->file.commit();
  if (npy_) npy_->file.commit();
}

bool run_batch(BatchRunner& runner, BatchWriter& writer,
               const BatchRunner::OnProgress& on_progress) {
  const BatchJob& job = runner.job();
  const BatchRunner::OnProgress in_chunk = [&](std::uint64_t results_done) {
    return on_progress(writer.totals().results + results_done);
  };
  for (std::uint64_t done = 0; done < job.count;) {
    const std::size_t count = std::min<std::uint64_t>(runner.capacity(), job.count - done);
    const std::optional<BatchChunk> chunk = runner.compute(job.first + done, count, in_chunk);
    if (!chunk || !in_chunk(chunk->populations.size())) return false;
    writer.add(*chunk);
    done += count;
  }
  return true;
}

}  // namespace lanelife::jobs
