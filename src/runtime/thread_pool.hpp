#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <lanelife/parallel_for.hpp>

namespace lanelife::runtime {

/// Threads that start when they are first needed and wait between jobs, or else the caller's.
class ThreadPool {
 public:
  explicit ThreadPool(ParallelFor lent = {}) : lent_(std::move(lent)) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// The caller's pool, if there is one.
  [[nodiscard]] const ParallelFor& lent() const { return lent_; }

  /// Calls task(0) to task(count - 1) on up to `count` threads, this one among them, and returns
  /// when all are done. Tasks must not throw or wait for each other.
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

  void run(Job job);
  void hire(int workers);
  void work();
  void take_tasks(std::unique_lock<std::mutex>& lock);

  ParallelFor lent_;
  std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable job_done_;
  Job job_;
  // Changed under the mutex, and watched without it.
  std::atomic<int> unstarted_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<bool> closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace lanelife::runtime
