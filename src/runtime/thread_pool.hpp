#pragma once

#include <memory>

#include <lanelife/parallel_for.hpp>

namespace lanelife::runtime {

/// Threads that start when they are first needed and wait between jobs, or else the caller's. In
/// the child of a fork it starts new ones, since the parent's do not exist there.
class ThreadPool {
 public:
  explicit ThreadPool(ParallelFor callers_pool = {});
  ~ThreadPool();

  /// May be empty.
  [[nodiscard]] const ParallelFor& callers_pool() const { return callers_pool_; }

  /// Calls task(0) to task(count - 1) on up to `count` threads, this one among them, and returns
  /// when all are done. Tasks must not throw or wait for each other. If the system has no threads
  /// or memory to give, the threads that there are do every task.
  template <class Task>
  void run(int count, const Task& task) {
    if (count == 1) return task(0);
    run({count, &task,
         [](const void* erased, int index) { (*static_cast<const Task*>(erased))(index); }});
  }

 private:
  /// Not a std::function, which may allocate.
  struct Job {
    int count = 0;
    const void* task = nullptr;
    void (*call)(const void* task, int index) = nullptr;
  };
  class Threads;

  void run(Job job);
  void abandon_threads_if_forked();

  ParallelFor callers_pool_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace lanelife::runtime
