#include "runtime/thread_pool.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <new>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "runtime/memory.hpp"
#include "system/machine.hpp"

namespace lanelife::runtime {

class ThreadPool::Threads {
 public:
  ~Threads() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    job_posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] bool are_in_this_process() const { return process_ == system::process_id(); }

  void run(Job job) {
    start(job.count - 1);
    std::unique_lock lock(mutex_);
    job_ = job;
    unstarted_ = job.count;
    unfinished_ = job.count;
    for (int woken = 1; woken < job.count; ++woken) job_posted_.notify_one();
    take_tasks(lock);
    wait_until(job_done_, lock, [this] { return unfinished_ == 0; });
  }

 private:
  /// Spins for a while before it sleeps, since waking takes longer than a small board's pass.
  static void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                         auto ready) {
    using Clock = std::chrono::steady_clock;
    lock.unlock();
    const Clock::time_point deadline = Clock::now() + std::chrono::microseconds(200);
    while (!(ready() && lock.try_lock()) && Clock::now() < deadline) std::this_thread::yield();
    if (!lock) lock.lock();
    signal.wait(lock, ready);
  }

  void start(int count) {
    if (std::ssize(threads_) >= count) return;
    try {
      // Under `ulimit -v`, stacks must not take the last of the address space: a save needs some.
      const AlignedWords left_free((8 << 20) / 8);
      while (std::ssize(threads_) < count) threads_.emplace_back([this] { work(); });
    } catch (const std::exception&) {
      // The system has no more threads or memory to give. Those that we have will take every task.
    }
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
      wait_until(job_posted_, lock, [this] { return closing_ || unstarted_ > 0; });
      take_tasks(lock);
    }
  }

  void take_tasks(std::unique_lock<std::mutex>& lock) {
    while (unstarted_ > 0) {
      const Job job = job_;
      const int index = job.count - unstarted_--;
      lock.unlock();
      job.call(job.task, index);
      lock.lock();
      if (--unfinished_ == 0) job_done_.notify_one();
    }
  }

  const std::int64_t process_ = system::process_id();
  std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable job_done_;
  Job job_;
  // Changed under the mutex, and read without it while spinning.
  std::atomic<int> unstarted_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<bool> closing_ = false;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(ParallelFor callers_pool) : callers_pool_(std::move(callers_pool)) {}

ThreadPool::~ThreadPool() { abandon_threads_if_forked(); }

// The parent's threads cannot be joined, and one may have held the mutex. So they are leaked.
void ThreadPool::abandon_threads_if_forked() {
  if (threads_ && !threads_->are_in_this_process()) std::ignore = threads_.release();
}

void ThreadPool::run(Job job) {
  if (callers_pool_) {
    return callers_pool_(job.count, [&job](int index) { job.call(job.task, index); });
  }
  abandon_threads_if_forked();
  if (!threads_) threads_.reset(new (std::nothrow) Threads);
  if (threads_) return threads_->run(job);
  for (int index = 0; index < job.count; ++index) job.call(job.task, index);
}

}  // namespace lanelife::runtime
