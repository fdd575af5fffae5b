#include "runtime/thread_pool.hpp"

#include <chrono>
#include <system_error>

namespace lanelife::runtime {
namespace {

/// Watches for a while before it sleeps, since waking takes longer than a small board's pass.
void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock, auto ready) {
  using Clock = std::chrono::steady_clock;
  lock.unlock();
  const Clock::time_point patience = Clock::now() + std::chrono::microseconds(200);
  while (!(ready() && lock.try_lock()) && Clock::now() < patience) std::this_thread::yield();
  if (!lock) lock.lock();
  signal.wait(lock, ready);
}

}  // namespace

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  job_posted_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(Job job) {
  if (lent_) return lent_(job.count, [&job](int index) { job.call(job.task, index); });
  hire(job.count - 1);
  std::unique_lock lock(mutex_);
  job_ = job;
  unstarted_ = job.count;
  unfinished_ = job.count;
  for (int woken = 1; woken < job.count; ++woken) job_posted_.notify_one();
  take_tasks(lock);
  wait_until(job_done_, lock, [this] { return unfinished_ == 0; });
}

void ThreadPool::hire(int workers) {
  try {
    while (std::ssize(workers_) < workers) workers_.emplace_back([this] { work(); });
  } catch (const std::system_error&) {
    // The system has no more threads to give. Those that we have will take every task.
  }
}

void ThreadPool::work() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    wait_until(job_posted_, lock, [this] { return closing_ || unstarted_ > 0; });
    take_tasks(lock);
  }
}

void ThreadPool::take_tasks(std::unique_lock<std::mutex>& lock) {
  while (unstarted_ > 0) {
    const Job job = job_;
    const int index = job.count - unstarted_--;
    lock.unlock();
    job.call(job.task, index);
    lock.lock();
    if (--unfinished_ == 0) job_done_.notify_one();
  }
}

}  // namespace lanelife::runtime
