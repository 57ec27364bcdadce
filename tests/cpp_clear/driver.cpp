// A scheme that hides nothing. It reports what the kit has asked of it as parameters.
#include <algorithm>
#include <iostream>

#include "hegauge/scheme.hpp"

using hegauge::Plain;

int64_t alive, most_alive, copies, finishes;

struct Counted {
  Counted() { most_alive = std::max(most_alive, ++alive); }
  Counted(const Counted&) : Counted() { copies++; }
  ~Counted() { alive--; }
};

struct Text {
  Plain values;
  bool pending = false, released = false;
  Counted counted = {};
};

class Clear final : public hegauge::Scheme<Text> {
 public:
  explicit Clear(const hegauge::Job& job) : job(job) { std::cout << "a library's chatter\n"; }

  hegauge::Params effective_params() override {
    hegauge::Params params = job.params;
    params.insert({{"most_alive", most_alive}, {"copies", copies}, {"finishes", finishes}});
    return params;
  }

  void keygen() override {}
  Text encrypt(const Plain& values) override { return {values}; }
  void add(Text& a, const Text& b) override { combine(a, b.values, std::plus<__int128>()); }
  void sub(Text& a, const Text& b) override { combine(a, b.values, std::minus<__int128>()); }
  void neg(Text& a) override { mul_plain(a, {-1}); }
  void add_plain(Text& a, const Plain& b) override { combine(done(a), b, std::plus<__int128>()); }

  void mul_plain(Text& a, const Plain& b) override {
    combine(done(a), b, std::multiplies<__int128>());
  }

  void mul(Text& a, const Text& b) override {
    mul_plain(a, done(b).values);
    a.pending = true;
  }

  void rotate(Text& a, int64_t steps) override {
    const auto begin = done(a).values.begin(), middle = begin + job.slots / 2;
    std::rotate(begin, begin + steps, middle);
    std::rotate(middle, middle + steps, a.values.end());
  }

  void swap_rows(Text& a) override {
    const auto begin = done(a).values.begin();
    std::rotate(begin, begin + job.slots / 2, a.values.end());
  }

  void extra(Text& a, const std::string&) override { done(a); }
  bool pending(const Text& a) override { return a.pending; }

  void finish(Text& a) override {
    a.pending = false;
    finishes++;
  }

  void release(Text& a) override { done(a).released = true; }
  std::optional<double> noise_bits(const Text& a) override { return done(a).released ? 1 : 40; }
  Plain decrypt(const Text& a) override { return done(a).values; }
  void serialise(const Text&, std::ostream& to) override { to << std::string(8 * job.slots, 0); }
  hegauge::Sizes key_bytes() override { return {{"public_key", 0}}; }

 private:
  template <class T>
  static T& done(T& a) {
    if (a.pending) throw std::logic_error("the kit has not finished an operand");
    return a;
  }

  template <class Operation>
  void combine(Text& a, const Plain& b, Operation operation) {
    for (size_t i = 0; i < a.values.size(); i++) {
      const __int128 value = operation(a.values[i], b[i % b.size()]), t = job.modulus;
      a.values[i] = t ? (value % t + t) % t : value;
    }
  }

  const hegauge::Job& job;
};

int main() { hegauge::serve<Clear>({"none", "1", "8 bytes a slot"}); }
