#include "engine/thread_pool.hpp"

#include <system_error>

namespace lanelife::engine {

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  job_posted_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(Job job) {
  hire(job.count - 1);
  std::unique_lock lock(mutex_);
  job_ = job;
  started_ = 0;
  finished_ = 0;
  for (int woken = 1; woken < job.count; ++woken) job_posted_.notify_one();
  take_tasks(lock);
  job_done_.wait(lock, [this] { return finished_ == job_.count; });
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
    job_posted_.wait(lock, [this] { return closing_ || started_ < job_.count; });
    take_tasks(lock);
  }
}

void ThreadPool::take_tasks(std::unique_lock<std::mutex>& lock) {
  while (started_ < job_.count) {
    const Job job = job_;
    const int index = started_++;
    lock.unlock();
    job.call(job.task, index);
    lock.lock();
    if (++finished_ == job.count) job_done_.notify_one();
  }
}

}  // namespace lanelife::engine
