// HElib's BGV. The library switches modulus by itself, from its own bound on the noise.
#pragma once

#include <helib/helib.h>
#include <helib/log.h>

#include <cmath>
#include <set>

#include "hegauge/scheme.hpp"

class Bgv final : public hegauge::Scheme<helib::Ctxt> {
  using Ctxt = helib::Ctxt;
  using Job = hegauge::Job;
  using Op = hegauge::Op;
  using Plain = hegauge::Plain;

 public:
  explicit Bgv(const Job& job) : job(job), context(builder(job).build()), m(context.getM()) {
    if (log_q() > job.integer("max_log_q")) {
      throw hegauge::Refusal("infeasible", "this HElib makes a modulus above max_log_q; "
                                           "use one that is built without HEXL");
    }
    for (const hegauge::Gate& gate : job.gates) {
      if (gate.op == Op::rotate) automorphisms.insert(leftward(gate.steps));
      if (gate.op == Op::swap_rows) automorphisms.insert(m - 1);
    }
  }

  hegauge::Params effective_params() override {
    Plain primes;
    for (long i : context.fullPrimes()) primes.push_back(context.ithPrime(i));
    const double stddev = NTL::to_double(context.getStdev());
    hegauge::Params params = {
        {"scheme", std::string("bgv")},
        {"n", context.getPhiM()},
        {"m", m},
        {"t", context.getPPowR()},
        {"p", context.getP()},
        {"r", context.getR()},
        {"batching", job.slots > 1},
        {"library_slots", context.getNSlots()},
        {"c", static_cast<int64_t>(context.getDigits().size())},
        {"bits", job.integer("bits")},
        {"special_bits", job.integer("special_bits")},
        {"max_log_q", job.integer("max_log_q")},
        {"log_q", log_q()},
        {"primes", primes},
        {"secret", "sparse:" + std::to_string(context.getHwt())},
        {"stddev", m % 2 ? std::floor(stddev * std::sqrt(m)) : stddev}};
    if (job.params.count("calls")) params["calls"] = job.params.at("calls");
    return params;
  }

  void keygen() override {
    key.emplace(context);
    key->GenSecKey(/*ptxtSpace=*/0, /*maxDegKswitch=*/job.uses(Op::mul) ? 2 : 1);
    for (long k : automorphisms) key->GenKeySWmatrix(1, k);
    if (!automorphisms.empty()) key->setKeySwitchMap();
  }

  // Encrypt is virtual, and would use the secret even through a reference to the public key.
  Ctxt encrypt(const Plain& values) override {
    Ctxt a(*key);
    key->PubKey::Encrypt(a, encode(values).getBGV());
    return a;
  }

  void add(Ctxt& a, const Ctxt& b) override { a += b; }
  void sub(Ctxt& a, const Ctxt& b) override { a -= b; }
  void neg(Ctxt& a) override { a.negate(); }
  void mul(Ctxt& a, const Ctxt& b) override { ordinary ? a.multiplyBy(b) : a.multLowLvl(b); }

  // Given an integer above t / 2, HElib lowers its bound on the noise where it should raise it.
  void add_plain(Ctxt& a, const Plain& values) override {
    if (values.size() > 1) a.addConstant(encode(values));
    else a.addConstant(std::abs(centred(values[0])), /*neg=*/centred(values[0]) < 0);
  }

  // An integer only changes a factor, which a later sum pays for, and 0 empties the ciphertext.
  // With slots it may stand for a vector of equal values, which must cost no more than another.
  void mul_plain(Ctxt& a, const Plain& values) override {
    const long c = centred(values[0]);
    if (values.size() > 1) a.multByConstant(encode(values));
    else if (c != 0 && (ordinary || job.slots == 1)) a.multByConstant(c);
    else a.multByConstant(helib::DoubleCRT(c, context, a.getPrimeSet()), std::abs(c));
  }

  void rotate(Ctxt& a, int64_t steps) override { a.smartAutomorph(leftward(steps)); }
  void swap_rows(Ctxt& a) override { a.smartAutomorph(m - 1); }
  bool pending(const Ctxt& a) override { return !a.inCanonicalForm(); }
  void finish(Ctxt& a) override { a.reLinearize(); }

  // Keep the fewest primes that leave 6 bits above the noise of rounding. Their bits are rounded
  // up, so that sizing.py can tell how many they are.
  void release(Ctxt& a) override {
    double needed = NTL::log(a.modSwitchAddedNoiseBound()) / std::log(2) + 6;
    helib::IndexSet kept;
    for (long i : context.getCtxtPrimes()) {
      if (needed > 0) kept.insert(i);
      needed -= NTL::NumBits(context.ithPrime(i));
    }
    a.bringToSet(kept);
  }

  Plain decrypt(const Ctxt& a) override {
    if (!a.isCorrect()) {
      throw hegauge::Refusal("infeasible", "HElib will not decrypt, as its bound on the noise is "
                                           "above the modulus; raise log_q or leave it out");
    }
    NTL::ZZX polynomial;
    key->Decrypt(polynomial, a);
    Plain values = {NTL::to_long(NTL::ConstTerm(polynomial))};
    if (job.slots > 1) context.getEA().decode(values, polynomial);
    for (int64_t& value : values) value = helib::mcMod(value, job.modulus);
    return values;
  }

  // HElib stops decrypting before capacity() is 0.
  std::optional<double> noise_bits(const Ctxt& a) override {
    return a.capacity() + std::log2(0.48 / (m % 2 ? context.getZMStar().getNormBnd() : 1));
  }

  void serialise(const Ctxt& a, std::ostream& stream) override { a.writeTo(stream); }

  // HElib writes the key-switching matrices inside the public key.
  hegauge::Sizes key_bytes() override {
    hegauge::Sizes sizes = {
        {"secret_key", hegauge::written([&](auto& to) { key->writeTo(to, /*sk_only=*/true); })},
        {"public_key", hegauge::written([&](auto& to) { key->PubKey::writeTo(to); })}};
    for (const helib::KeySwitch& matrix : key->keySWlist()) {
      const size_t size = hegauge::written([&](auto& to) { matrix.writeTo(to); });
      sizes[matrix.fromKey.getPowerOfS() > 1 ? "relin_keys" : "rotation_keys"] += size;
      sizes["public_key"] -= size;
    }
    return sizes;
  }

 private:
  static helib::ContextBuilder<helib::BGV> builder(const Job& job) {
    const long m = job.integer("m"), n = job.integer("n"), p = job.integer("p");
    helib::ContextBuilder<helib::BGV> builder;
    builder.m(m).p(p).r(job.integer("r")).skHwt(n / 2).c(job.integer("c"));
    builder.bits(job.integer("bits")).bitsInSpecialPrimes(job.integer("special_bits"));
    // Slot i of a row belongs to 5^i or -5^i. HElib keeps a mask of n words for each step along
    // a dimension, so a row is declared as two short dimensions.
    if (m == 2 * n && p % m == 1) {
      builder.gens({m - 1, NTL::PowerMod(5, 128, m), 5}).ords({2, n / 256, 128});
    }
    return builder;
  }

  static bool has_ordinary_calls(const Job& job) {
    const auto calls = job.params.find("calls");
    return calls != job.params.end() && std::get<std::string>(calls->second) == "ordinary";
  }

  long centred(int64_t c) const { return c > job.modulus / 2 ? c - job.modulus : c; }
  long leftward(int64_t steps) const { return NTL::PowerMod(NTL::InvMod(5, m), steps, m); }

  // The context's "small primes" are in no key.
  int64_t log_q() const { return NTL::NumBits(context.productOfPrimes(context.fullPrimes())); }

  helib::EncodedPtxt encode(const Plain& values) const {
    helib::EncodedPtxt encoded;
    if (job.slots > 1) context.getEA().encode(encoded, values);
    else encoded.resetBGV(helib::zzX(NTL::INIT_SIZE, 1, values[0]), job.modulus, context);
    return encoded;
  }

  const Job& job;
  const helib::Context context;
  const long m;
  const bool ordinary = has_ordinary_calls(job);
  std::set<long> automorphisms;
  std::optional<helib::SecKey> key;
};
