#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "hegauge/walk.hpp"

namespace hegauge {
namespace {

using nlohmann::json;

#ifdef __OPTIMIZE__
constexpr bool IS_DEBUG = false;
#else
constexpr bool IS_DEBUG = true;
#endif

template <class T>
json portable(const T& value) {
  return value;
}

json portable(int64_t value) {
  constexpr int64_t exact = int64_t{1} << 53;
  return -exact < value && value < exact ? json(value) : json(std::to_string(value));
}

json portable(const Plain& values) {
  json list = json::array();
  for (int64_t value : values) list.push_back(portable(value));
  return list;
}

json describe(const Library& library) {
  std::set<std::string> files;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const size_t path = line.find('/');
    if (path == line.npos || line[line.find(' ') + 3] != 'x') continue;
    if (std::filesystem::is_regular_file(line.substr(path))) files.insert(line.substr(path));
  }
  return {{"library", library.name}, {"version", library.version}, {"debug", IS_DEBUG},
          {"flags", HEGAUGE_FLAGS},  {"files", files}};
}

// Appends to `samples` as the job's timing asks, and returns the last result. Seconds that
// `work` adds to `*paused` do not count.
template <class Work>
auto repeat(const Job& job, json& samples, Work work, double* paused = nullptr) {
  for (double spent = 0;;) {
    decltype(work()) result;
    double seconds = seconds_of([&] { result = work(); });
    if (paused) seconds -= std::exchange(*paused, 0);
    samples.push_back(seconds);
    spent += seconds;
    if (spent >= job.seconds || samples.size() >= job.max_samples) return result;
  }
}

Plain decrypt(AnyScheme& scheme, const Wire& wire) {
  Plain values;
  for (const Handle& ciphertext : wire) {
    const Plain slots = scheme.decrypted(ciphertext);
    values.insert(values.end(), slots.begin(), slots.end());
  }
  return values;
}

size_t bytes(AnyScheme& scheme, const Wire& wire) {
  size_t total = 0;
  for (const Handle& ciphertext : wire) total += scheme.bytes(ciphertext);
  return total;
}

std::optional<double> least_budget(AnyScheme& scheme, const std::vector<Wire>& wires) {
  std::optional<double> least;
  for (const Wire& wire : wires) {
    for (const Handle& ciphertext : wire) {
      const auto bits = scheme.budget(ciphertext);
      if (bits && (!least || *bits < *least)) least = bits;
    }
  }
  return least;
}

json operations(AnyScheme& scheme, const Job& job, std::vector<Wire> wires,
                const std::vector<Wire>& outputs) {
  json times;
  for (const Input& input : job.inputs) {
    repeat(job, times["encrypt " + input.name], [&] { return encrypt(scheme, input); });
  }
  for (const Gate& gate : job.gates) wires.push_back(finish(scheme, apply(scheme, gate, wires)));
  for (const Operation& span : job.operations) {
    repeat(job, times[span.name], [&] {
      std::vector<Wire> own(wires.begin(), wires.begin() + job.inputs.size() + span.first);
      for (size_t j = span.first; j < span.end; j++) {
        own.push_back(apply(scheme, job.gates.at(j), own));
      }
      return finish(scheme, own.back());
    });
  }
  for (size_t i = 0; i < outputs.size(); i++) {
    repeat(job, times["decrypt " + job.outputs[i].name],
           [&] { return decrypt(scheme, outputs[i]); });
  }
  return times;
}

json run(const Library& library, const Setup& setup, const Job& job) {
  json result;
  json &seconds = result["seconds"], &sizes = result["bytes"];
  std::unique_ptr<AnyScheme> scheme;
  seconds["setup"].push_back(seconds_of([&] { scheme = setup(job); }));
  repeat(job, seconds["keygen"], [&] {
    scheme->keygen();
    return true;
  });
  const auto inputs = repeat(job, seconds["encrypt"], [&] {
    std::vector<Wire> wires;
    for (const Input& input : job.inputs) wires.push_back(encrypt(*scheme, input));
    return wires;
  });
  json& evaluations = seconds["evaluate"];
  std::optional<double> noise_bits;
  double paused = 0;
  const auto read_noise = [&](const std::vector<Wire>& wires) {
    if (evaluations.empty()) paused = seconds_of([&] { noise_bits = least_budget(*scheme, wires); });
  };
  const auto outputs = repeat(
      job, evaluations, [&] { return evaluate(*scheme, job, inputs, read_noise); }, &paused);
  const auto answers = repeat(job, seconds["decrypt"], [&] {
    std::vector<Plain> values;
    for (const Wire& wire : outputs) values.push_back(decrypt(*scheme, wire));
    return values;
  });
  if (!job.operations.empty()) result["operations"] = operations(*scheme, job, inputs, outputs);

  sizes = {{"encoding", library.encoding}, {"keys", scheme->key_bytes()}};
  for (size_t i = 0; i < inputs.size(); i++) {
    sizes["inputs"][job.inputs[i].name] = bytes(*scheme, inputs[i]);
  }
  for (size_t i = 0; i < outputs.size(); i++) {
    sizes["outputs"][job.outputs[i].name] = bytes(*scheme, outputs[i]);
    result["outputs"][job.outputs[i].name] = portable(answers[i]);
  }
  if (noise_bits) result["noise_bits"] = *noise_bits;
  result["params"] = json::object();
  for (const auto& [key, value] : scheme->effective_params()) {
    result["params"][key] = std::visit([](const auto& held) { return portable(held); }, value);
  }
  return result;
}

json answer(const Library& library, const Setup& setup) {
  try {
    const auto job = read_job(std::cin);
    json result = job ? run(library, setup, *job) : describe(library);
    result["status"] = "ok";
    return result;
  } catch (const Refusal& refusal) {
    return {{"status", refusal.status}, {"reason", refusal.what()}};
  } catch (const std::bad_alloc&) {
    return {{"status", "out_of_memory"}, {"reason", "an allocation failed; use a smaller size"}};
  } catch (const std::exception& error) {
    std::cerr << error.what() << std::endl;
    std::exit(EXIT_FAILURE);
  }
}

}  // namespace

void serve(const Library& library, const Setup& setup) {
  std::ios::sync_with_stdio(false);
  FILE* answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  json result = answer(library, setup);
  result["protocol"] = 1;
  std::fputs(result.dump().c_str(), answers);
  std::fclose(answers);
}

}  // namespace hegauge
