#include "hegauge/walk.hpp"

#include <algorithm>
#include <utility>

namespace hegauge {
namespace {

// A ciphertext of `a` that nothing else holds is overwritten.
Wire consume(AnyScheme& scheme, const Gate& gate, Wire a, const std::vector<Wire>& wires) {
  static const Plain none;
  Wire result;
  if (gate.op == Op::gather) {
    for (size_t index : gate.order) result.push_back(a.at(index));
  } else if (gate.op == Op::sum) {
    Handle total = std::move(a.at(0));
    for (size_t i = 1; i < a.size(); i++) {
      total = scheme.applied(gate, std::move(total), a[i], none);
    }
    result.push_back(std::move(total));
  } else {
    const Wire itself(1);
    const Wire& b = gate.b && gate.b != gate.a ? wires.at(*gate.b) : itself;
    const size_t length = std::max({a.size(), b.size(), gate.plains.size()});
    a.resize(length, Handle(a.at(0)));
    for (size_t i = 0; i < length; i++) {
      const Plain& values = gate.plains.empty() ? none : gate.plains[i % gate.plains.size()];
      result.push_back(scheme.applied(gate, std::move(a[i]), b[i % b.size()], values));
    }
  }
  return result;
}

}  // namespace

Wire encrypt(AnyScheme& scheme, const Input& input) {
  Wire wire;
  for (const Plain& values : input.plains) wire.push_back(scheme.encrypted(values));
  return wire;
}

std::vector<Wire> evaluate(AnyScheme& scheme, const Job& job, std::vector<Wire> inputs,
                           const std::function<void(const std::vector<Wire>&)>& inspect) {
  std::vector<Wire> wires = std::move(inputs), outputs;
  for (const Gate& gate : job.gates) {
    Wire a = gate.frees_a ? std::exchange(wires.at(gate.a), {}) : wires.at(gate.a);
    wires.push_back(consume(scheme, gate, std::move(a), wires));
    if (gate.frees_b) wires[*gate.b] = {};
  }
  for (const Output& output : job.outputs) outputs.push_back(finish(scheme, wires.at(output.wire)));
  wires.clear();
  if (inspect) inspect(outputs);
  for (Wire& wire : outputs) {
    for (Handle& ciphertext : wire) ciphertext = scheme.released(std::move(ciphertext));
  }
  return outputs;
}

Wire apply(AnyScheme& scheme, const Gate& gate, const std::vector<Wire>& wires) {
  return consume(scheme, gate, wires.at(gate.a), wires);
}

Wire finish(AnyScheme& scheme, Wire wire) {
  for (const Handle& ciphertext : wire) scheme.finished(ciphertext);
  return wire;
}

}  // namespace hegauge
