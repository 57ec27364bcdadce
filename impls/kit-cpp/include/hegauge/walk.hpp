// Running a job's gates, and timing them.
#pragma once

#include <chrono>

#include "hegauge/scheme.hpp"

namespace hegauge {

using Wire = std::vector<Handle>;

Wire encrypt(AnyScheme& scheme, const Input& input);

// The outputs, ready to send. A ciphertext is freed, or overwritten, at its last use. `inspect`
// sees the outputs when they are finished and not yet released.
std::vector<Wire> evaluate(AnyScheme& scheme, const Job& job, std::vector<Wire> inputs,
                           const std::function<void(const std::vector<Wire>&)>& inspect = {});

// The wire that `gate` defines, from wires that stay as they are.
Wire apply(AnyScheme& scheme, const Gate& gate, const std::vector<Wire>& wires);

Wire finish(AnyScheme& scheme, Wire wire);

// The wall-clock seconds that `work` takes.
template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace hegauge
