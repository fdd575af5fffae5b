#pragma once

#include <functional>

namespace lanelife {

/// Lends a caller's threads to the library, which then starts none of its own.
///
/// It must call task(0) to task(count - 1), once each, and return when all have returned, with
/// their writes visible. It must not throw. Any threads and any order will do: no task waits for
/// another to start, so a plain loop is valid.
///
/// It is called only on the thread that called the library, never from inside one of its tasks,
/// and with a count from 2 to the `threads` option. Tasks do not throw. A batch reports progress
/// from the tasks that run on the calling thread, so with none there it reports only at the end.
using ParallelFor = std::function<void(int count, const std::function<void(int index)>& task)>;

}  // namespace lanelife
