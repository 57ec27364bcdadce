// Package kit is the driver protocol for Go: implement [Scheme], then call [Serve].
//
// It uses the standard library only. Plaintext values are int64.
package kit

import "fmt"

// A Driver names a library, and sets a scheme up for a job.
type Driver[C any] struct {
	Library string
	// Module is the library's Go module, whose version is read from the build.
	Module string
	// Encoding says how keys and ciphertexts are serialised.
	Encoding string
	// Setup is the phase of that name. It may return a [Refusal].
	Setup func(*Job) (Scheme[C], error)
}

// A Scheme computes on ciphertexts of type C.
//
// A plaintext is one value for each slot. The public operand of a gate may also be a single
// value, which stands for itself in every slot. A gate must leave its operands usable.
type Scheme[C any] interface {
	// Params returns the parameters in effect, read back from the library.
	Params() map[string]any
	// KeyGen makes and keeps all the keys that the job needs.
	KeyGen()
	Encrypt(values []int64) C
	Add(a, b C) C
	Sub(a, b C) C
	Neg(a C) C
	AddPlain(a C, values []int64) C
	MulPlain(a C, values []int64) C
	// Finish does any work that was put off, such as relinearisation.
	Finish(a C) C
	// Release makes a finished output ready to send.
	Release(a C) C
	Decrypt(a C) []int64
	Serialise(a C) []byte
	// SerialiseKeys returns the keys by kind: public_key, secret_key, relin_keys, ...
	SerialiseKeys() map[string][]byte
}

// A Multiplier is a [Scheme] of degree 2 or more.
type Multiplier[C any] interface {
	Mul(a, b C) C
}

// A Rotator is a [Scheme] with slots.
type Rotator[C any] interface {
	Rotate(a C, steps int) C
	SwapRows(a C) C
}

// An Extender is a [Scheme] whose manifest lists operations of its own.
type Extender[C any] interface {
	Extra(a C, name string) C
}

// A NoiseMeter is a [Scheme] with a noise budget. It is given finished outputs, before Release.
type NoiseMeter[C any] interface {
	NoiseBits(a C) float64
}

// A Refusal says that the job cannot be done. Its reason should name the way out.
type Refusal struct {
	Status string
	Reason string
}

func (r Refusal) Error() string { return r.Reason }

// Unsupported is the refusal of something that the scheme cannot do.
func Unsupported(format string, arguments ...any) error {
	return Refusal{"unsupported", fmt.Sprintf(format, arguments...)}
}

// Infeasible is the refusal of parameters that do not exist.
func Infeasible(format string, arguments ...any) error {
	return Refusal{"infeasible", fmt.Sprintf(format, arguments...)}
}

// Check panics on an error that only a bug can cause. The harness reports a crash.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is [Check] for a call with a result.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}
