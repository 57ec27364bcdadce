// What a driver writes: a subclass of Scheme, and a main that calls serve.
#pragma once

#include <functional>
#include <memory>
#include <sstream>

#include "hegauge/job.hpp"

namespace hegauge {

using Handle = std::shared_ptr<void>;  // a ciphertext
using Sizes = std::map<std::string, size_t>;

// A scheme as the kit sees it, whatever its ciphertexts. Constructing it is the phase `setup`.
class AnyScheme {
 public:
  virtual ~AnyScheme() = default;
  // The parameters in effect, read back from the library.
  virtual Params effective_params() = 0;
  // Make and keep all the keys that the job needs.
  virtual void keygen() = 0;
  // By kind: public_key, secret_key, relin_keys, rotation_keys, ...
  virtual Sizes key_bytes() = 0;

  virtual Handle encrypted(const Plain& values) = 0;
  virtual Handle applied(const Gate& gate, Handle a, const Handle& b, const Plain& values) = 0;
  virtual Handle finished(Handle a) = 0;
  virtual Handle released(Handle a) = 0;
  virtual Plain decrypted(const Handle& a) = 0;
  virtual std::optional<double> budget(const Handle& a) = 0;
  virtual size_t bytes(const Handle& a) = 0;
};

// The bytes that `write` puts on a stream.
inline size_t written(const std::function<void(std::ostream&)>& write) {
  std::ostringstream stream;
  write(stream);
  return static_cast<size_t>(stream.tellp());
}

// A scheme with ciphertexts of type C. Gates work in place on `a`, which the kit has copied if it
// is needed again; `b` may be `a` itself. Operands are finished, unless both terms of a sum or a
// difference are pending, so that a sum of products costs one relinearisation.
template <class C>
class Scheme : public AnyScheme {
 public:
  virtual C encrypt(const Plain& values) = 0;
  virtual void add(C& a, const C& b) = 0;
  virtual void sub(C& a, const C& b) = 0;
  virtual void neg(C& a) = 0;
  // A scheme of degree 1 leaves this out.
  virtual void mul(C&, const C&) { lacks("multiply; write mul, or declare degree: 1"); }
  virtual void add_plain(C& a, const Plain& values) = 0;
  virtual void mul_plain(C& a, const Plain& values) = 0;
  virtual void rotate(C&, int64_t /*steps*/) { lacks("rotate slots; use one slot"); }
  virtual void swap_rows(C&) { lacks("swap rows; use one slot"); }
  virtual void extra(C&, const std::string& name) { lacks(name + "; leave it out"); }
  // Whether work on `a` was put off, such as relinearisation, which `finish` then does.
  virtual bool pending(const C&) { return false; }
  virtual void finish(C&) {}
  // Make a finished output ready to send.
  virtual void release(C&) {}
  virtual Plain decrypt(const C& a) = 0;
  // The noise budget left in a finished output, before `release`, if the scheme has one.
  virtual std::optional<double> noise_bits(const C&) { return std::nullopt; }
  virtual void serialise(const C& a, std::ostream& stream) = 0;

  Handle encrypted(const Plain& values) final { return Handle(new C(encrypt(values))); }

  Handle applied(const Gate& gate, Handle a, const Handle& b, const Plain& values) final {
    const bool is_sum = gate.op == Op::add || gate.op == Op::sub || gate.op == Op::sum;
    if (!is_sum || !pending(of(a)) || !pending(of(b ? b : a))) {
      a = finished(std::move(a));
      if (b) finished(b);
    }
    a = owned(std::move(a));
    C& x = of(a);
    const C& y = b ? of(b) : x;
    switch (gate.op) {
      case Op::add:
      case Op::sum: add(x, y); break;
      case Op::sub: sub(x, y); break;
      case Op::mul: mul(x, y); break;
      case Op::neg: neg(x); break;
      case Op::add_plain: add_plain(x, values); break;
      case Op::mul_plain: mul_plain(x, values); break;
      case Op::rotate: rotate(x, gate.steps); break;
      case Op::swap_rows: swap_rows(x); break;
      case Op::extra: extra(x, gate.name); break;
      case Op::gather: break;
    }
    return a;
  }

  Handle finished(Handle a) final {
    if (pending(of(a))) finish(of(a));
    return a;
  }

  Handle released(Handle a) final {
    a = owned(finished(std::move(a)));
    release(of(a));
    return a;
  }

  Plain decrypted(const Handle& a) final { return decrypt(of(a)); }
  std::optional<double> budget(const Handle& a) final { return noise_bits(of(a)); }
  size_t bytes(const Handle& a) final {
    return written([&](std::ostream& stream) { serialise(of(a), stream); });
  }

 private:
  static C& of(const Handle& a) { return *static_cast<C*>(a.get()); }
  static Handle owned(Handle a) { return a.use_count() == 1 ? a : std::make_shared<C>(of(a)); }
  [[noreturn]] static void lacks(const std::string& what) {
    throw Refusal("unsupported", "this scheme cannot " + what);
  }
};

struct Library {
  std::string name, version;
  std::string encoding;  // how keys and ciphertexts are serialised
};

using Setup = std::function<std::unique_ptr<AnyScheme>(const Job&)>;

// Answer the job on standard input. Whatever the library prints goes to standard error.
void serve(const Library& library, const Setup& setup);

template <class S>
void serve(const Library& library) {
  serve(library, [](const Job& job) { return std::make_unique<S>(job); });
}

}  // namespace hegauge
