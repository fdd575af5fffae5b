#include "tools/cli/batch_output.hpp"

#include <array>
#include <charconv>
#include <vector>

#include "io/formats/npy.hpp"

namespace lanelife::cli {
namespace {

void write_number(io::Output& output, std::uint64_t number, char after) {
  std::array<char, 21> text{};
  char* const end = std::to_chars(text.data(), &text.back(), number).ptr;
  *end = after;
  output.write({text.data(), end + 1});
}

}  // namespace

void write_csv_header(io::Output& output, const BatchJob& job) {
  output.write(job.settle ? "index,rule,population,transient,period\n" : "index,rule,population\n");
}

void write_csv_chunk(io::Output& output, const BatchJob& job, const BatchChunk& chunk) {
  std::vector<std::string> fields;
  fields.reserve(job.rules.size());
  for (const BatchRule& rule : job.rules) {
    const bool has_comma = rule.name.find(',') != std::string::npos;
    fields.push_back(has_comma ? '"' + rule.name + "\"," : rule.name + ",");
  }
  for (std::size_t i = 0; i < chunk.results.size(); ++i) {
    const BatchResult& result = chunk.results[i];
    write_number(output, chunk.first + i / fields.size(), ',');
    output.write(fields[i % fields.size()]);
    write_number(output, result.population, job.settle ? ',' : '\n');
    if (result.cycle) {
      write_number(output, result.cycle->transient, ',');
      write_number(output, result.cycle->period, '\n');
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

}  // namespace lanelife::cli
